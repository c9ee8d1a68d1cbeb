#!/usr/bin/env bash
# man_page.sh PROGRAM OUTPUT writes hsacc's man page, from the --help of each of its commands.
set -euo pipefail
export LC_ALL=C
program=$1 output=$2
# shellcheck source=packaging/completion.bash
source "$(dirname "$0")/completion.bash"

# Turns one --help into paragraphs. An indented line of two columns is a flag or a command.
format_help() {
    "$program" "$@" --help | sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/^\./\\\&./' | awk '
        sub(/^usage: /, "") { print ".B " $0; next }
        /^$/ { print ".PP"; next }
        !sub(/^ +/, "") { print; next }
        match($0, /  +/) { print ".TP\n\\fB" substr($0, 1, RSTART - 1) "\\fR\n" substr($0, RSTART + RLENGTH); next }
        { print ".IP\n\\&" $0 }'
}

format_command() {
    echo ".SS hsacc $*"
    format_help "$@"
}

format_commands() {
    local command action
    for command in $(_hsacc_commands "$program"); do
        format_command "$command"
        for action in $(_hsacc_commands "$program" "$command"); do
            [[ $("$program" "$command" "$action" --help) == "$("$program" "$command" --help)" ]] ||
                format_command "$command" "$action"
        done
    done
}

version=$("$program" --version)
description=$(format_help)
commands=$(format_commands)
cat >"$output.part" <<END
.TH HSACC 1 "" "$version" "User Commands"
.nh
.ad l
.SH NAME
hsacc \- compile, inspect and test kernels for AMD GPUs
.SH DESCRIPTION
$description
.SH COMMANDS
$commands
.SH ENVIRONMENT
.TP
.B HSACC_TOOLCHAIN
the toolchain's name or prefix, when no flag gives one
.TP
.B HSACC_CACHE_DIR
where results and precompiled headers are stored
.SH EXIT STATUS
0 is success, 1 is failed work, and 2 is wrong usage.
For diff and verify, 1 means that the files differ, and 2 that they could not be compared.
.SH SEE ALSO
The manual, in share/doc/hsacc under the installation's prefix.
END
mv "$output.part" "$output"

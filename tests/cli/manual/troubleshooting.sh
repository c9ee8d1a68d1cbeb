#!/bin/bash
# Each message that docs/troubleshooting.md quotes is still in the program that is said to print it.
source "$(dirname "$0")/../lib.sh"

need strings cc

# expect_quotes HEADING FILE...: the files hold the fixed parts of the messages in that section's first column.
expect_quotes() {
    local part
    strings "${@:2}" >texts
    awk -F '|' -v heading="## $1" '/^## / { inside = $0 == heading } inside && /^\| `/ { print $2 }' \
        "$CLI_DIR/../../docs/troubleshooting.md" |
        awk -F '`' '{ for (i = 2; i < NF; i += 2) print $i }' | sed 's/\.\.\./\n/g' >parts
    [[ -s parts ]] || fail "no message is quoted under '$1'"
    while IFS= read -r part; do
        grep -qFe "$part" texts || fail "no message holds: $part"
    done <parts
}

expect_quotes 'Messages from hsacc' "$HSACC" "$BUILD_DIR/libexec/hsacc/hsacc-install"
runtimes=("$(cc -print-file-name=libamdhip64.so)" "$(cc -print-file-name=libhsa-runtime64.so)")
[[ -f ${runtimes[0]} && -f ${runtimes[1]} ]] || skip "HIP or ROCr is not installed"
expect_quotes 'Messages from HIP and ROCr' "${runtimes[@]}"

# shellcheck shell=bash
# Bash completion for hsacc. Every word comes from the program's own --help.

# _hsacc_commands PROGRAM [COMMAND] prints the commands, or the "a | b" of one command's usage line.
_hsacc_commands() {
    "$@" --help 2>/dev/null | if (($# == 1)); then
        awk '/^Flags:/ { exit } /^  hsacc [a-z]/ && !seen[$2]++ { print $2 }'
    else
        awk 'NR == 1 { for (i = 4; i <= NF; i++) if ($i ~ /^[a-z]+$/ && (i == 4 || $(i - 1) == "|")) print $i }'
    fi
}

# _hsacc_flags PROGRAM [COMMAND...] prints the flags, each up to its "=".
_hsacc_flags() {
    "$@" --help 2>/dev/null | awk '/^  -/ { sub(/=.*/, "=", $1); sub(/(\.\.\.|LEVEL)$/, "", $1); print $1 }'
}

# _hsacc_values FLAG PROGRAM [COMMAND...] prints the GPUs, or the words in the flag's "a|b|c".
_hsacc_values() {
    case $1 in
    -mcpu | --offload-arch | --for) "$2" targets 2>/dev/null | awk '/^gfx/ { print $1 }' ;;
    *) "${@:2}" --help 2>/dev/null | awk -F '[ =]+' -v flag="$1" '$2 == flag { print $3 }' | tr '|' '\n' | grep -v '[A-Z]' ;;
    esac
}

_hsacc() {
    local line=${COMP_LINE:0:COMP_POINT} command=("${1/#\~\//$HOME/}") words value kept=
    local current=${line##*[[:space:]]} next=1
    COMPREPLY=()
    # What follows "--" is not hsacc's.
    [[ $line != *' -- '* ]] || return 0
    while ((next < COMP_CWORD && next <= 2)) && _hsacc_commands "${command[@]}" | grep -xFe "${COMP_WORDS[next]}" >/dev/null; do
        command+=("${COMP_WORDS[next++]}")
    done

    case $current in
    -*=*)
        words=$(_hsacc_values "${current%%=*}" "${command[@]}")
        value=${current#*=}
        current=${value##*,}
        kept=${value%"$current"}
        ;;
    -*) words=$(_hsacc_flags "${command[@]}") ;;
    *)
        ((next == COMP_CWORD && next <= 2)) || return 0
        words=$(_hsacc_commands "${command[@]}")
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -P "$kept" -W "$words" -- "$current")
    if ((COMP_CWORD == 1)) && [[ $current != -* ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
    fi
    [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace 2>/dev/null
    return 0
}

complete -o bashdefault -o default -F _hsacc hsacc

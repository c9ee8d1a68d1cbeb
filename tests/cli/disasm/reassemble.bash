# shellcheck shell=bash
# What the cases of --reassemble share.

# to_source FILE [FLAG...] writes source.s, with no warning.
to_source() {
    hsacc_ok disasm --reassemble "$@"
    [[ ! -s $STDERR ]] || fail "--reassemble warns"
    cp "$STDOUT" source.s
}

# Sets $flags to those of the command in a source's first line.
read_flags() {
    mapfile -t flags < <(sed -nE '1s/^; hsacc (.*) [^ ]+$/\1/p' "$1" | xargs -n 1)
}

# from_source SOURCE OUTPUT. These cases edit and damage code on purpose.
from_source() {
    local flags
    read_flags "$1"
    hsacc_quiet --no-lint "${flags[@]}" "$1" -o "$2"
}

# link_source SOURCE OUTPUT: also for that of a relocatable object.
link_source() {
    sed '1s/ -c / /' "$1" >linked.s
    from_source linked.s "$2"
}

exported() { readelf -sW "$1" | awk '$5 == "GLOBAL" || $5 == "WEAK" { print $2, $3, $4, $5, $6, $8 }' | sort -u; }

# expect_round_trip FILE [FLAG...]: leaves source.s and rebuilt.
expect_round_trip() {
    local name
    to_source "$@"
    from_source source.s rebuilt
    for name in $(readelf -SW "$1" | sed 's/^.*\] //' | awk '$1 ~ /^\.(text|rodata|data|got|note$)/ { print $1 }'); do
        cmp -s <(section "$1" "$name") <(section rebuilt "$name") || fail "$name of $1 differs"
    done
    expect_equal "$(exported rebuilt)" "$(exported "$1")"
}

# Prints source.s with an instruction after each one, and more data before each section's, so that all moves.
stretched() {
    sed -E -e '/^(\.Lpc[0-9a-f_]+:)?\t[a-z]+_[a-z]/ { /descriptor_/! s/$/\n\ts_nop 0/ }' \
        -e '/^\t\.section \.(rodata|data|bss),/ s/$/\n\t.zero 192/' source.s
}

# expect_results FILE KERNEL NUMBERS: four work-items write these four.
expect_results() {
    hsacc_ok run "$1" --device=sim --kernel "$2" --global 4 --local 4 --arg 'out:out.bin:int[4]'
    expect_equal "$(od -An -v -td4 out.bin | xargs)" "$3"
}

# known_targets TARGET... prints those that the selected toolchain builds.
known_targets() {
    local target
    echo s_endpgm >known.s
    for target; do
        if "$HSACC" "--toolchain=$(toolchain_field prefix)" "-mcpu=$target" -c known.s 2>/dev/null; then
            echo "$target"
        fi
    done
}

# patch_byte FILE OFFSET VALUE
patch_byte() { printf '%b' "\\x$(printf %02x "$3")" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

# section_offset FILE NAME
section_offset() { echo $((16#$(readelf -SW "$1" | sed 's/^.*\] //' | awk -v name="$2" '$1 == name { print $4 }'))); }

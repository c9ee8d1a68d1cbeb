# shellcheck shell=bash
# What the disasm cases share.

# ours FILE [FLAG...] prints "ADDRESS TEXT" for each instruction, with the address of a branch's label in its place.
ours() {
    hsacc_ok disasm "$@"
    awk '
        FNR == 1 { pass++; functions = 0 }
        /: ; (kernel|function)/ { functions++ }
        /^L[0-9]+:$/ { label = substr($1, 1, length($1) - 1) }
        /^  / {
            sub(/^0+/, "", $1)
            if ($1 == "") $1 = 0
            if (label != "") address[functions, label] = $1
            label = ""
            if (pass == 1) next
            if ($NF ~ /^L[0-9]+$/) $NF = "@" address[functions, $NF]
            print
        }' "$STDOUT" "$STDOUT"
}

# theirs OBJDUMP FILE [FLAG...] prints the same from llvm-objdump, without the padding between functions.
theirs() {
    local address size
    readelf -sW "$2" | awk '$4 == "FUNC" || /AMDGPU_HSA_KERNEL|OS specific>: 10/ { print $2, $3 }' | sort -u |
        while read -r address size; do
            "$1" -d -z "${@:3}" "--start-address=0x$address" "--stop-address=$((16#$address + size))" "$2" |
                awk -F '//' -v start=$((16#$address)) '
                    function number(hex,   i, n) {
                        for (i = 1; i <= length(hex); i++) n = n * 16 + index("0123456789abcdef", substr(hex, i, 1)) - 1
                        return n
                    }
                    /^\t.*\/\/ [0-9A-F]+:/ {
                        text = $1
                        gsub(/^[ \t]+|[ \t]+$/, "", text)
                        gsub(/ +/, " ", text)
                        if (text ~ /^s_c?branch/) {
                            offset = $2
                            offset = sub(/.*\+0x/, "", offset) ? number(substr(offset, 1, length(offset) - 1)) : 0
                            sub(/[0-9]+$/, sprintf("@%x", start + offset), text)
                        }
                        split(tolower($2), place, /[ :]+/)
                        printf "%x %s\n", number(place[2]), text
                    }'
        done
}

# expect_like_objdump OBJDUMP FILE [OBJDUMP_FLAG...]
expect_like_objdump() {
    ours "$2" >ours.txt
    theirs "$@" >theirs.txt
    diff ours.txt theirs.txt >&2 || fail "the disassembly of $2 differs from that of $1"
    expect_match ours.txt s_endpgm
}

# Sets $objdump to the llvm-objdump of the selected toolchain's LLVM.
use_objdump() {
    objdump=llvm-objdump-$(llvm_major)
    need "$objdump"
}

# The functions in the last listing, sorted.
listed() { sed -nE 's/^([^ ]+): ; (kernel|function).*/\1/p' "$STDOUT" | sort | tr '\n' ' '; }

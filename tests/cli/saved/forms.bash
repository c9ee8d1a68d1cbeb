# shellcheck shell=bash
# The ways in which editors save a text file. The Latin-1 form gives "caf@" its accent.
FORMS=(crlf mark no-final-newline tabs latin-1 all)
UTF16_FORMS=(utf-16le utf-16be utf-16le-mark utf-16be-mark)

# saved_as FORM: a filter.
saved_as() {
    case $1 in
    plain) cat ;;
    crlf) sed 's/$/\r/' ;;
    mark) printf '\xef\xbb\xbf' && cat ;;
    no-final-newline) printf %s "$(cat)" ;;
    tabs) sed 's/^ */\t/; s/: /:\t/g; s/[^\\]$/&\t/' ;;
    latin-1) sed 's/caf@/caf\xe9/' ;;
    all) saved_as tabs | saved_as latin-1 | saved_as crlf | saved_as no-final-newline | saved_as mark ;;
    utf-16??) iconv -f utf-8 -t "$1" ;;
    utf-16??-mark) saved_as mark | saved_as "${1%-mark}" ;;
    esac
}

# save_all FORM: writes each file of $SANDBOX/plain into the current folder.
save_all() {
    local file
    for file in "$SANDBOX"/plain/*; do saved_as "$1" <"$file" >"${file##*/}"; done
}

# plain NAME: standard input is that file's plain text.
plain() { mkdir -p "$SANDBOX/plain" && cat >"$SANDBOX/plain/$1"; }

# A project whose kernel stores 0x5eed0123, which takes a part from each of its files.
plain_project() {
    plain value.h <<'END'
// caf@
#define VALUE \
    (0x5eed0000 + PROJECT + GIVEN)
END
    plain k.cl <<'END'
#include "value.h" // caf@
kernel void k(global uint *out) { *out = VALUE + __LINE__ + 1; }
/*!
[config] # caf@
kernel_name: k
[test]
name: caf@
arg_out: 0 buffer uint[1] \
    0x5eed0123
!*/
END
    plain k.program_test <<'END'
[config] # caf@
program_source_file: k.cl
kernel_name: k
[test]
arg_out: 0 buffer uint[1] 0x5eed0123
END
    plain flags.rsp <<'END'
-O2 \
"-DGIVEN=0x10 + 0x10"
END
    plain toolchain.json <<'END'
{"version": 1, "comment": "caf@",
 "targets": ["gfx906"], "flags": ["-DPROJECT=0x100"]}
END
    plain hsacc.json <<'END'
{"version": 1, "comment": "caf@", "targets": ["gfx906"],
 "kernels": [{"name": "k", "sources": ["k.cl"], "matrix": {"GIVEN": [32]}}]}
END
}

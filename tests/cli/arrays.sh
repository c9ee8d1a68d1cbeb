# shellcheck shell=bash
# Arrays for kernels, written without hsacc.
need python3

# raw FILE CODE VALUE...: CODE is a letter of Python's struct module.
raw() {
    python3 -c 'import struct, sys
code, *values = sys.argv[1:]
sys.stdout.buffer.write(struct.pack("<" + code * len(values), *map(float if code in "efd" else int, values)))' \
        "${@:2}" >"$1"
}

# npy FILE DESCR SHAPE CODE VALUE...
npy() {
    raw "$SANDBOX/elements" "${@:4}"
    printf '\x93NUMPY\1\0\x76\0%-117s\n' "{'descr': '$2', 'fortran_order': False, 'shape': $3, }" >"$1"
    cat "$SANDBOX/elements" >>"$1"
}

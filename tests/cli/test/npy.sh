#!/bin/bash
# Inputs and expected values come from .npy files beside the test, and from arrays of buffers.
source "$(dirname "$0")/../lib.sh"

need python3
mkdir suite
# write_npy FILE NUMBER...
write_npy() {
    python3 - "$@" <<'END'
import struct, sys
values = [float(text) for text in sys.argv[2:]]
header = f"{{'descr': '<f4', 'fortran_order': False, 'shape': ({len(values)},), }}".ljust(117) + "\n"
with open(sys.argv[1], "wb") as file:
    file.write(b"\x93NUMPY\1\0" + struct.pack("<H", 118) + header.encode() + struct.pack(f"<{len(values)}f", *values))
END
}
write_npy suite/in.npy 1 2 3 4
write_npy suite/out.npy 1 4 9 16
cat >suite/square.cl <<'END'
/*!
[config]
kernel_name: square
global_size: 4 0 0
[test]
arg_in: 0 buffer float[4] file in.npy
arg_out: 1 buffers[2] float[2] file out.npy
!*/
kernel void square(global const float *in, global const ulong *rows) {
    size_t i = get_global_id(0);
    ((global float *)rows[i / 2])[i % 2] = in[i] * in[i];
}
END
hsacc_ok test -mcpu=gfx906 suite
expect_stdout '^1 passed'

write_npy suite/out.npy 1 4 9 17
run "$HSACC" test -mcpu=gfx906 suite
expect_status 1
expect_stdout '\[3\].*expected 17.*got 16'

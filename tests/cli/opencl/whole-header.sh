#!/bin/bash
# -include opencl-c.h declares what clang's built-in table leaves out, wherever the command expects that header.
# labels: compile
source "$(dirname "$0")/../lib.sh"

echo 'kernel void k(global uint *out) { *out = amd_bytealign(0x11223344u, 0x55667788u, out[1]); }' >k.cl
printf '#ifndef _OPENCL_H_\n#error the header was not read\n#endif\n' >>k.cl
hsacc_fails -mcpu=gfx906 k.cl
hsacc_quiet -mcpu=gfx906 -include opencl-c.h k.cl
hsacc_ok verify k.hsaco
hsacc_quiet -mcpu=gfx906 -include /opt/rocm-0.0/opencl/include/opencl-c.h k.cl -o copied.hsaco
expect_same k.hsaco copied.hsaco
expect_same_without_shortcuts -mcpu=gfx906 -include opencl-c.h k.cl
cat >>k.cl <<'END'
/*!
[config]
build_options: -include opencl-c.h
kernel_name: k
[test]
arg_in: 0 buffer uint[2] 0 1
arg_out: 0 buffer uint[2] 0x44556677 1
!*/
END
hsacc_ok test --device=sim -mcpu=gfx906 k.cl
expect_stdout '^1 passed'

# A project may give the flag to all its sources.
echo '__global__ void k() {}' >k.hip
hsacc_quiet -mcpu=gfx906 -include opencl-c.h k.hip

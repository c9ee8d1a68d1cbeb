#!/bin/bash
# An output-only buffer of `test` is unwritten, and so is device memory under `sim`. The runtime's own kernels
# raise nothing.
source "$(dirname "$0")/../lib.sh"

cat >add.cl <<'END'
kernel void add(global int *out) { out[get_global_id(0)] += 1; }
/*!
[config]
kernel_name: add
global_size: 2 0 0
[test]
arg_out: 0 buffer int[2] 1 1
!*/
END
run "$HSACC" test -mcpu=gfx906 --check=uninit add.cl
expect_status 1
expect_stdout "uninit: kernel 'add': read of offset 0 of argument 0"
sed -i '/^arg_out/i arg_in: 0 buffer int[2] 0 0' add.cl
hsacc_ok test -mcpu=gfx906 --check=uninit add.cl

cat >add.hip <<'END'
#include <hip/hip_runtime.h>
__global__ void add(int *out) { out[threadIdx.x] += 1; }
int main(int argc, char **) {
    int *first, *second;
    if (hipMalloc(&first, 256) || hipMalloc(&second, 256) || hipMemset(first, 0, argc > 1 ? 256 : 128) ||
        hipMemcpy(second, first, 256, hipMemcpyDeviceToDevice))
        return 3;
    add<<<1, 64>>>(second);
    return hipDeviceSynchronize();
}
END
need hipcc
TMPDIR=$PWD hipcc -B/usr/lib/llvm-15/bin --offload-arch=gfx906 add.hip -o add
hsacc_fails sim -mcpu=gfx906 --check=all -- ./add
expect_stderr "uninit: kernel 'add.*offset 128 of argument 0"
expect_count "$STDERR" 1 'uninit:'
hsacc_ok sim -mcpu=gfx906 --check=all -- ./add whole

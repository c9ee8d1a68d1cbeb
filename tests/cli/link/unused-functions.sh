#!/bin/bash
# Device functions that no kernel needs are dropped on every route to a code object, as hipcc drops them.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.hip <<'END'
#include <hip/hip_runtime.h>
__device__ int never_called(int x) { return x * x + 3; }
template <class T> __device__ T never_called(T x) { return x; }
template __device__ long never_called<long>(long);
__device__ int helper(int x);
extern "C" __global__ void k(int *p) { p[0] = helper(p[1]); }
END
printf '#include <hip/hip_runtime.h>\n__device__ int helper(int x) { return x + 1; }\n' >helper.hip

expect_only_kernel() {
    hsacc_quiet -mcpu=gfx906 "$@" -o k.hsaco
    expect_equal "$(readelf -sW k.hsaco | awk '$4 == "FUNC" { print $8 }' | sort -u | xargs)" k
}

hsacc_quiet -mcpu=gfx906 -c -fgpu-rdc --each k.hip helper.hip
expect_only_kernel k.hip helper.hip
expect_only_kernel -fgpu-rdc k.hip helper.o
expect_only_kernel k.o helper.o
hsacc_ok verify k.hsaco

hsacc_quiet -mcpu=gfx906 -O0 -g -c -fgpu-rdc --each k.hip helper.hip
hsacc_quiet -mcpu=gfx906 -O0 k.o helper.o -o k.hsaco
run readelf -sW k.hsaco
expect_stdout ' _Z6helperi$'
expect_no_match "$STDOUT" never_called assert
printf '\0\0\0\0\6\0\0\0' >p.bin
hsacc_ok run k.hsaco --device=sim --global 1 --local 1 --arg inout:p.bin:p.bin
expect_equal "$(number_at p.bin 0 4)" 7

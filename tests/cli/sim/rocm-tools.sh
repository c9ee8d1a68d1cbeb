#!/bin/bash
# ROCm SMI, clinfo and CMake's HIP language see the virtual GPUs, and ctest runs on them.
# labels: forky
source "$(dirname "$0")/../lib.sh"

need rocm-smi clinfo cmake make hipcc
hsacc_ok sim -mcpu=gfx906,gfx1100 -- rocm-smi --showbus --showproductname
expect_stdout 'GPU.1.*0000:02:00.0' 'GPU.0.*gfx906' 'GPU.1.*gfx1100'
hsacc_ok sim -mcpu=gfx906,gfx1100 -- clinfo --list
expect_stdout 'Device #0: gfx906' 'Device #1: gfx1100'

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(one HIP)
message(STATUS "building for ${CMAKE_HIP_ARCHITECTURES}")
add_executable(one one.hip)
enable_testing()
add_test(NAME one COMMAND one)
END
cat >one.hip <<'END'
#include <hip/hip_runtime.h>
__global__ void set(int *out) { *out = warpSize; }
int main() {
    int *out;
    if (hipHostMalloc(&out, sizeof *out)) return 1;
    set<<<1, 1>>>(out);
    return hipDeviceSynchronize() || *out != 32;
}
END
hsacc_ok sim -mcpu=gfx1101 -- cmake -B build
expect_stdout 'building for gfx1101$'
run cmake --build build
expect_status 0
hsacc_ok sim -mcpu=gfx1101 --keep-going --check=all -v -- ctest --test-dir build
expect_stderr 'by 1 process; 0 faults'

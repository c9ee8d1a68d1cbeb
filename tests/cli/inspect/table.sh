#!/bin/bash
# The table names the target, the compiler, and each kernel with its resources and arguments.
# labels: compile
source "$(dirname "$0")/../lib.sh"

echo 'template <class V> __global__ void fill(V *out, char tag) { __shared__ V s[64]; s[tag] = 1; __syncthreads(); printf("%f", *out = s[3]); }
template __global__ void fill<float>(float *, char);' >k.hip
hsacc_quiet -mcpu=gfx90a:xnack- -mcode-object-version=5 k.hip
hsacc_ok inspect k.hsaco
expect_stdout "^k\.hsaco: gfx90a:xnack-, code object v5, $(stat -c %s k.hsaco) bytes" 'compiler .*clang version' \
    'kernel void fill<float>\(float\*, char\)' 'symbol +_Z4fillIfEvPT_c' '256 bytes of LDS' 'waves of 64' \
    'occupancy +[0-9] of 8 waves per SIMD' 'hostcall +yes' '^ +8 +1 +by_value' '^ +16 +4 +hidden_block_count_x'
hsacc_ok inspect --list k.hsaco
expect_count "$STDOUT" 1 .

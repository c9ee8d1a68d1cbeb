#!/bin/bash
# Two GPUs of different targets each get their own entry of one bundle, in one process.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

cat >k.hip <<'END'
#ifdef __gfx803__
__device__ int number = 803;
#else
__device__ int number = 908;
#endif
extern "C" __global__ void which(int *out) { *out = number; }
END
hsacc_quiet -mcpu=gfx803,gfx908 k.hip -o k.hipfb
run "$HSACC" sim -mcpu=gfx908,gfx803 -- "$BUILD_DIR/tests/cli/library/library-gpus"
expect_status 0
on_gpus gfx908 0 run k.hipfb --global 1 --arg 'out:out.bin:int[1]'
expect_stderr 'on simulated GPU 0 \(gfx908\)'
expect_equal "$(number_at out.bin 0 4)" 908

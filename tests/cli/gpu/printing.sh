#!/bin/bash
# OpenCL's printf arrives through its buffer, and HIP's through hostcalls.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

fixture launch.cl
on_gpus gfx906 0 run launch.cl --device=gpu --kernel say --global 1 --arg 7
expect_equal "$(cat "$STDOUT")" 'n is 7'

cat >k.hip <<'END'
#include <hip/hip_runtime.h>
__global__ void say() { printf("item %u of %s\n", blockIdx.x * blockDim.x + threadIdx.x, "the grid"); }
END
HSACC_TOOLCHAIN=system hsacc_quiet -mcpu=gfx906 k.hip
on_gpus gfx906 0 run k.hsaco --device=gpu --global 8 --local 2 --repeat 1 --json
expect_equal "$(jq -j .printed "$STDOUT" | sort -n -k 2)" "$(seq -f 'item %g of the grid' 0 7)"

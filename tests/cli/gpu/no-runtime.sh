#!/bin/bash
# A driver with no usable ROCr, or with no GPU, is explained.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

fixture add_one.cl
HSACC_ROCR=$PWD on_gpus gfx906 1 test -mcpu=gfx906 --device=gpu add_one.cl
expect_stderr 'HSACC_ROCR is .* has no lib/libhsa-runtime64'
mkdir lib && echo damaged >lib/libhsa-runtime64.so.1
HSACC_ROCR=$PWD on_gpus gfx906 1 test -mcpu=gfx906 --device=gpu add_one.cl
expect_stderr 'cannot load ROCr' 'install ROCm'
ROCR_VISIBLE_DEVICES=7 on_gpus gfx906 0 test -mcpu=gfx906 add_one.cl
expect_stderr 'warning: using the simulator: ROCr .* finds no GPU'
expect_stdout 'device: simulator \(gfx906\)'

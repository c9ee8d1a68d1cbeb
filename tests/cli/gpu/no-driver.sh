#!/bin/bash
# With no kernel driver, gpu says so and auto takes the simulator without a word.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

[[ ! -e /dev/kfd ]] || skip "this machine has the AMD GPU driver"
fixture add_one.cl launch.cl
hsacc_fails test -mcpu=gfx906 --device=gpu add_one.cl
expect_stderr '/dev/kfd does not exist' amdgpu --device=sim
hsacc_fails run launch.cl --kernel say --global 1 --arg 1 --device=gpu
expect_stderr '/dev/kfd does not exist'
hsacc_ok test -mcpu=gfx906 add_one.cl
expect_no_match "$STDERR" .
hsacc_ok devices --json
expect_json '.gpus == [] and .runtime == null and (.problem | contains("/dev/kfd"))'

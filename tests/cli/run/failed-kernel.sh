#!/bin/bash
# A kernel that fails leaves the output files as they were.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/arrays.sh"

fixture launch.cl
raw x.bin f 1 2 3 4
echo old >y.bin
hsacc_fails run launch.cl -g --kernel scale --global 4 --arg 1 --arg in:x.bin --arg 'out:y.bin:float[3]' --json
expect_stderr 'launch.cl:2' simulator
expect_json '.ok == false and .outputs == [] and (.error | length > 0)'
expect_equal "$(cat y.bin)" old

hsacc_fails run launch.cl --kernel spin --global 1 --arg 'out:flag.npy:int[1]' --timeout 0.1
expect_stderr --timeout
expect_files launch.cl x.bin y.bin

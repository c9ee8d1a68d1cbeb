#!/bin/bash
# hsacc devices lists each GPU, and the ROCr that it came through.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

on_gpus gfx906,gfx90a 0 devices
expect_stdout '^simulated GPU 0 \(gfx906\): gfx906:sramecc\+:xnack-, ' '^simulated GPU 1 ' "^ROCr: $ROCR_FOLDER/" '^simulator: .*gfx906'
on_gpus gfx803,gfx908 0 devices --json
expect_json '.version == 1 and .problem == null and [.gpus[].target] == ["gfx803", "gfx908:sramecc+:xnack-"]'
expect_json 'all(.gpus[]; .simulated and .compute_units > 0 and .memory_bytes > 0)'
hsacc_misuse devices extra
hsacc_refuses devices --toolchain=bogus
expect_stderr bogus

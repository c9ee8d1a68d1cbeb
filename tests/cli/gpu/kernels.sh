#!/bin/bash
# The project's kernels pass through ROCr.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

on_gpus gfx906 0 test --device=gpu "$CLI_DIR/../../kernels" --json
expect_stderr 'testing for gfx906'
expect_json '.passed >= 60 and .skipped == 0 and all(.programs[]; .device == "simulated GPU 0 (gfx906)")'

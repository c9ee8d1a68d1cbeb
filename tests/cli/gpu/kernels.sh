#!/bin/bash
# The project's kernels pass through ROCr.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

on_gpus gfx906 0 test --device=gpu "$CLI_DIR/../../kernels" --json
expect_stderr 'testing for gfx906'
# gfx906 has no matrix instructions, so the 8 cases in matrix/ are skipped, as are the 4 in recent/.
expect_json '.passed >= 60 and .skipped == 12'
expect_json 'all(.programs[]; .device == "simulated GPU 0 (gfx906)" or (.file | test("kernels/(matrix|recent)/")))'

#!/bin/bash
# A bundle of gfx906 and SPIR-V runs on a virtual gfx90a through ROCr.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/modules.sh"
source "$CLI_DIR/gpus.sh"

mixed_bundle k.hipfb
on_gpus gfx90a 0 run k.hipfb "${ONE_ITEM[@]}"
expect_stderr 'on simulated GPU 0 \(gfx90a.*compiled from SPIR-V'
expect_stored 42
on_gpus gfx906 0 run k.hipfb "${ONE_ITEM[@]}"
expect_stored 906

#!/bin/bash
# Images that ROCr lays out, describes and copies give the same results as the simulator's own.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

[[ -e /etc/OpenCL/vendors/pocl.icd ]] || skip "PoCL is not installed"
images=$CLI_DIR/../sim/image
targets=(gfx803 gfx906 gfx1030)
# Debian 12's ROCr is older than gfx1100.
[[ -z ${TEST_RUNTIME_FOLDER-} ]] || targets=(gfx803 gfx906 gfx1100 gfx1201)
for target in "${targets[@]}"; do
    on_gpus "$target" 0 test --device=gpu "$images/literal" "$images/instructions"
    on_gpus "$target" 0 test --device=gpu --reference=opencl "$images/reference"
    expect_stdout ' 0 skipped$'
done

fixture shift.cl
hsacc_quiet -mcpu=gfx906 shift.cl
run "$HSACC" sim -mcpu=gfx906 -- "$BUILD_DIR/tests/cli/library/library-images"
expect_status 0

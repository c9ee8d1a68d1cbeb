#!/bin/bash
# Either variable makes a device pass over its own code.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/modules.sh"

mixed_bundle k.hipfb
hsacc_quiet bundle native.hsaco -o native.hipfb
for variable in HSACC_FORCE_SPIRV HIP_FORCE_SPIRV_CODEOBJECT; do
    export "$variable=1"
    hsacc_ok run k.hipfb "${ONE_ITEM[@]}" --json
    expect_json '.used_spirv'
    expect_stored 42
    hsacc_ok inspect --for=gfx906 k.hipfb
    expect_stdout "refused for gfx906: $variable asks" 'chosen for gfx906: it is SPIR-V'
    hsacc_fails run native.hipfb "${ONE_ITEM[@]}"
    expect_stderr "$variable asks" 'mcpu=spirv64'
    hsacc_ok run native.hsaco "${ONE_ITEM[@]}"
    expect_stored 906

    export "$variable=0"
    hsacc_ok run k.hipfb "${ONE_ITEM[@]}"
    expect_stored 906
done

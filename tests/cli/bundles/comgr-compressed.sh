#!/bin/bash
# comgr's unbundling, which HIP uses for compressed bundles, gives each device its code object.
# labels: compile
source "$(dirname "$0")/../lib.sh"

lookup=$BUILD_DIR/tests/cli/comgr-lookup
need "$lookup"
[[ $(toolchain_field comgr_version) != 2.[0-7]* ]] || skip "comgr reads compressed bundles from 2.8 on"
fixture scale.cl
hsacc_quiet -mcpu=gfx906,gfx1030 scale.cl
hsacc_quiet -mcpu=gfx906,gfx1030 scale.cl -o k.hipfb --offload-compress
for device in gfx906:sramecc+:xnack- gfx1030; do
    run with_toolchain_libraries "$lookup" "$(toolchain_field library)" k.hipfb $device
    expect_same "$STDOUT" "scale.${device%%:*}.hsaco"
done

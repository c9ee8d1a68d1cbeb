#!/bin/bash
# comgr's lookup, called as HIP calls it, gives each device its code object.
# labels: compile
source "$(dirname "$0")/../lib.sh"

lookup=$BUILD_DIR/tests/cli/comgr-lookup
need "$lookup"
library=$(toolchain_field library)
fixture scale.cl
targets=gfx906,gfx90a:xnack+,gfx90a:xnack-,gfx1030
hsacc_quiet -mcpu=$targets scale.cl
hsacc_quiet -mcpu=$targets scale.cl -o k.hipfb
while read -r device name; do
    run with_toolchain_libraries "$lookup" "$library" k.hipfb "$device"
    expect_same "$STDOUT" "scale.$name.hsaco"
done <<'EOF'
gfx906:sramecc+:xnack- gfx906
gfx90a:sramecc+:xnack+ gfx90a_xnack+
gfx90a:sramecc+:xnack- gfx90a_xnack-
gfx1030 gfx1030
EOF
run with_toolchain_libraries "$lookup" "$library" k.hipfb gfx908:sramecc+:xnack-
expect_status 1

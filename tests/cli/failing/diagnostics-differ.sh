#!/bin/bash
# A warning that all targets share appears once, beside those that only one has.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'EOF'
#warning shared
#ifdef __gfx906__
#warning vega
#else
#warning navi
#endif
kernel void k(void) {}
EOF
hsacc_ok -mcpu=gfx906,gfx1030,gfx1031 k.cl
for message in '1:2: warning: shared' '3:2: warning: vega' '5:2: warning: navi'; do
    expect_count "$STDERR" 1 "^k\.cl:$message"
done

#!/bin/bash
# labels: compile
# A cache that cannot be written gives one warning, and still serves what it holds.
source "$(dirname "$0")/../cache.sh"

kernel_after '#define VALUE 0x11111111' >k.cl
expect_miss '' 11111111 k.cl

# Permissions hold for root too once it gives up its right to override them.
without_override=()
((EUID != 0)) || without_override=(setpriv --bounding-set=-dac_override)
"${without_override[@]}" true || skip "root cannot give up overriding permissions here"
chmod -R a-w "$HSACC_CACHE_DIR"
run "${without_override[@]}" "$HSACC" -v -mcpu=gfx906,gfx908,gfx1030 k.cl
chmod -R u+w "$HSACC_CACHE_DIR"
expect_status 0
expect_stderr 'cache hit for k.cl \(gfx906\)'
expect_count "$STDERR" 1 'warning: results are not cached: .*Permission denied'
expect_constant k.gfx1030.hsaco 11111111

#!/bin/bash
# labels: compile
# The size is bounded, least recently used first; stats and clear show and empty it.
source "$(dirname "$0")/../cache.sh"

export HSACC_CACHE_SIZE=80K
kernel_after >k.cl
expect_miss '' 11111111 k.cl -DVALUE=0x11111111
for digit in 2 3 4 5 6 7 8 9; do
    hsacc_quiet -mcpu=gfx906 k.cl -DVALUE=0x1111111$digit
    expect_hit 11111111 k.cl -DVALUE=0x11111111
    (($(stored_results | xargs cat | wc -c) <= 80 * 1024)) || fail "the cache is too large"
done
expect_miss '' 11111112 k.cl -DVALUE=0x11111112

hsacc_ok cache stats --json
expect_json ".version == 1 and .limit == 81920 and .bytes <= .limit and .results == $(stored_results | wc -l)"
hsacc_quiet cache clear
hsacc_ok cache stats
expect_stdout '^results +0$'
hsacc_misuse cache purge
HSACC_CACHE_SIZE=lots hsacc_misuse cache stats

hip_kernel_after '#define VALUE 0x11111111' >k.hip
hsacc_quiet -mcpu=gfx906 k.hip
[[ -z $(find "$HSACC_CACHE_DIR" -name '*.pch') ]] || fail "a precompiled header exceeds the bound"

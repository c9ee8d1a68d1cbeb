#!/bin/bash
# --no-cache stores no results and leaves current outputs alone, and headers are still tracked.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

use_empty_cache
two_kernels
hsacc_quiet build --no-cache
expect_equal "$(find "$HSACC_CACHE_DIR" -name '*.result' | wc -l)" 0
hsacc_quiet build --no-cache --dry-run
echo >>include/value.h
expect_rebuilt a.N-{1,2}.gfx906.hsaco

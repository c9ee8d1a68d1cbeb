#!/bin/bash
# Prepared files that were cut short are not trusted.
source "$(dirname "$0")/../lib.sh"

use_empty_cache
fixture scale.cl
hsacc_quiet -mcpu=gfx906 --no-cache scale.cl
find "$HSACC_CACHE_DIR" -type f -size +8 -exec truncate -s 3000 {} +
hsacc_ok -mcpu=gfx906 --no-cache scale.cl -o again.hsaco
expect_same again.hsaco scale.hsaco

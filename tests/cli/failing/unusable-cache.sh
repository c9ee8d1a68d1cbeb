#!/bin/bash
# With a cache folder that cannot be made, as under a read-only home, compiling still works.
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 scale.cl -o usual.hsaco
HSACC_CACHE_DIR=$PWD/scale.cl/cache hsacc_ok -mcpu=gfx906 scale.cl
expect_same scale.hsaco usual.hsaco

#!/bin/bash
# Runs that prepare an empty cache at the same time give what a prepared one gives.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl saxpy.hip
hsacc_quiet -mcpu=gfx906 --no-cache --each scale.cl saxpy.hip
use_empty_cache
"$HSACC" -mcpu=gfx906 --no-cache --each scale.cl saxpy.hip -o other/ &
hsacc_quiet -mcpu=gfx906 --no-cache --each saxpy.hip scale.cl -o cold/
wait $!
for file in {cold,other}/{scale,saxpy}.hsaco; do expect_same "$file" "${file#*/}"; done

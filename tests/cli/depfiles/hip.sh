#!/bin/bash
# A HIP depfile names only files that exist, and HIP's own header although it was precompiled.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture saxpy.hip
touch mine.h
echo '#include "mine.h"' >>saxpy.hip
hsacc_quiet -mcpu=gfx906 -MD saxpy.hip
expect_match saxpy.d '^saxpy\.hsaco:' ' saxpy\.hip' 'mine\.h'
if has_hip_headers; then expect_match saxpy.d 'hip/hip_runtime\.h'; fi
while read -r file; do
    [[ -f $file ]] || fail "the depfile names $file, which does not exist"
done < <(sed '1s/^[^:]*://' saxpy.d | grep -oE '[^ \\]+')

hsacc_quiet -mcpu=gfx906 -MMD saxpy.hip
expect_equal "$(tr -d '\\\n' <saxpy.d | sed 's| \./| |g' | tr -s ' ')" 'saxpy.hsaco: saxpy.hip mine.h'

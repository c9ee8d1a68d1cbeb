#!/bin/bash
# A macro that configures HIP's header is honoured, from the source or from -D.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >body.hip <<'EOF'
#include <hip/hip_runtime.h>
__global__ void k(int *v) {
#ifdef assert
    assert(*v > 0);
#endif
}
EOF
sed '1i #define NDEBUG' body.hip >defines.hip
expect_same_without_shortcuts -mcpu=gfx906 defines.hip
expect_no_match fast.hsaco '\*v > 0'
expect_same_without_shortcuts -mcpu=gfx906 -DNDEBUG body.hip
expect_no_match fast.hsaco '\*v > 0'
if has_hip_headers; then
    hsacc_quiet -mcpu=gfx906 body.hip
    expect_match body.hsaco '\*v > 0'
fi

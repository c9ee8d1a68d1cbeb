#!/bin/bash
# --hipstdpar turns a standard parallel algorithm into a kernel.
# labels: hermetic
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/hermetic/common.bash"

cat >k.cpp <<'END'
#include <algorithm>
#include <execution>
int mark(int x) { return x ^ 0x5eed1234; }
void fill(int *v, int n) { std::transform(std::execution::par_unseq, v, v + n, v, [](int x) { return mark(x); }); }
END
hsacc_ok -mcpu=gfx942 --hipstdpar k.cpp
expect_hsaco k.hsaco gfx942 '_ZN6thrust.*'
expect_constant k.hsaco 5eed1234
hsacc_ok verify k.hsaco

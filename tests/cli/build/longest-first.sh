#!/bin/bash
# A dry run writes nothing. Long jobs come first: by size at first, then by the time they took.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

two_kernels
printf '// %s\n' {1..200} >>b.cl
hsacc_ok build --dry-run
expect_equal "$(head -n 1 "$STDOUT")" b.gfx906.hsaco
expect_absent out

one_kernel '1, 2, 200' 'kernel void slow(volatile global int *p) {' '#pragma unroll' 'for (int i = 0; i < N; i++) p[i] /= *p; }'
hsacc_quiet build -j1 --no-cache
hsacc_ok build --dry-run -DOTHER
expect_equal "$(head -n 1 "$STDOUT")" k.N-200.gfx906.hsaco

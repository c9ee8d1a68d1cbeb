#!/bin/bash
# A failure stops the build unless --keep-going is given, and is tried again next time.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

one_kernel '1, 2, 3' '#if N == 2' '#error two' '#endif'
hsacc_fails build -j1
expect_stderr 'k.cl:2:2: error: two' 'cannot build k.N-2.gfx906.hsaco$' '--keep-going'
expect_equal "$(jq -c '[.outputs[].status]' out/index.json)" '["ok","failed","pending"]'
hsacc_fails build -j1 --keep-going
expect_equal "$(jq -c '[.outputs[].status]' out/index.json)" '["ok","failed","ok"]'
hsacc_ok build --dry-run
expect_equal "$(cat "$STDOUT")" k.N-2.gfx906.hsaco

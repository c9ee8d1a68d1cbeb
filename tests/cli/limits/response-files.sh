#!/bin/bash
# Response files that nest without end, or multiply.
source "$(dirname "$0")/../limits.sh"

echo @loop >loop
expect_refused 'includes itself' @loop

for level in {1..14}; do echo "@$((level + 1))"{,,,,,,,} >"$level"; done
touch 15
expect_refused 'more response files than the limit of 4096' @1

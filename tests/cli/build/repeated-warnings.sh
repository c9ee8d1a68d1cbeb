#!/bin/bash
# A warning that many variants give is shown once, though its notes differ.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

one_kernel 'range(4) | "\(.) / 0"' '#warning everywhere'
hsacc_ok build
expect_count "$STDERR" 1 'warning: everywhere'
expect_count "$STDERR" 1 'warning: division by zero'
expect_count "$STDERR" 1 'first seen in k\.N-'

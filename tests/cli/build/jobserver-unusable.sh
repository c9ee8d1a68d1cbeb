#!/bin/bash
# A jobserver that is closed, missing, no pipe or always empty stops nothing.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

one_kernel '1, 2, 3'
serve_tokens ''
echo text >file
for address in 3,4 88,89 -2,-2 8,8 7 fifo:absent fifo:file 7,7; do
    rm -rf out
    MAKEFLAGS="-j3 --jobserver-auth=$address" hsacc_quiet build 8<>file
    expect_equal "$(list_outputs | wc -l)" 3
done
expect_equal "$(cat file)" text
expect_tokens ''

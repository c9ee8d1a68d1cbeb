#!/bin/bash
# Compressed bundles: clang 19 writes version 2, and clang 22 version 3.
source "$(dirname "$0")/../containers.sh"

for pair in 19:2 22:3; do
    clang=${pair%:*}
    hip_clang "$clang" one --offload-compress -o host.o
    section host.o .hip_fatbin >bundle
    expect_equal "$(head -c 4 bundle) $(number_at bundle 4 2)" "CCOB ${pair#*:}"
    for file in bundle host.o; do
        expect_two_targets $file one
        expect_like_bundler "$clang" bundle $file
    done
done

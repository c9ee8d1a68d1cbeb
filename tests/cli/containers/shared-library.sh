#!/bin/bash
# A library linked from two compressed HIP objects gives the code of both, also when stripped.
source "$(dirname "$0")/../containers.sh"

need gcc strip clang-offload-bundler-22
hip_clang 19 one --offload-compress -o 0.o
hip_clang 22 two --offload-compress -o 1.o
gcc -shared 0.o 1.o -o libk.so.1.2
expect_two_targets libk.so.1.2 one two
strip libk.so.1.2
expect_two_targets libk.so.1.2 one two
hsacc_quiet extract libk.so.1.2 -o out
for group in 0 1; do
    section $group.o .hip_fatbin >bundle
    for target in "${TWO_TARGETS[@]}"; do
        unbundle clang-offload-bundler-22 bundle "$target" entry
        expect_same entry "out/libk.$group.${target/:/_}.hsaco"
    done
done

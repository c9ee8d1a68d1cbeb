#!/bin/bash
# Bundles are inputs too: compressed, inside a host object, or of bitcode.
source "$(dirname "$0")/../containers.sh"

need clang-offload-bundler-22
hip_clang 22 one --offload-compress -o host.o
section host.o .hip_fatbin >small
code_object gfx1030 more.hsaco
for input in small host.o; do
    hsacc_quiet bundle $input more.hsaco -o all
    expect_bundle all "${TWO_TARGETS[@]}" gfx1030
    for target in "${TWO_TARGETS[@]}"; do
        unbundle clang-offload-bundler-22 small "$target" before
        unbundle clang-offload-bundler-22 all "$target" after
        expect_same before after
    done
done

hip_clang 22 one -fgpu-rdc -o rdc.o
hsacc_quiet bundle rdc.o -o bitcode
unbundle clang-offload-bundler-22 rdc.o gfx906 before
unbundle clang-offload-bundler-22 bitcode gfx906 after
expect_same before after

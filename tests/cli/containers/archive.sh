#!/bin/bash
# An archive's members are read in order and named, past those with no GPU code.
source "$(dirname "$0")/../containers.sh"

need ar gcc
hip_clang 15 one -o first.o
hip_clang 22 two --offload-compress -o a-member-with-a-long-name.o
hip_clang 19 three -fgpu-rdc -o rdc.o
echo 'int plain;' | gcc -x c -c - -o plain.o
ar rcs libk.a first.o plain.o a-member-with-a-long-name.o rdc.o
expect_two_targets libk.a one two bitcode
expect_json '[.objects[0, 2, 4].place] | (.[0] | contains("first.o"))
    and (.[1] | contains("a-member-with-a-long-name.o")) and (.[2] | contains("rdc.o"))'

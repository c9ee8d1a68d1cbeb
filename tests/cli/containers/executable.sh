#!/bin/bash
# Programs, position-independent or not, with a plain and a compressed bundle in one section.
source "$(dirname "$0")/../containers.sh"

need gcc
hip_clang 15 one -o one.o
hip_clang 22 two --offload-compress -o two.o
echo 'int main(void) { return 0; }' >main.c
for kind in -pie -no-pie; do
    gcc $kind main.c one.o two.o -lamdhip64 -o program
    expect_two_targets program one two
done

#!/bin/bash
# Host files pair their groups, and a difference in host code alone is named.
source "$(dirname "$0")/../lib.sh"

need objcopy ar
fixture mark.cl
# host NAME MARK: a host object that holds one bundle.
host() {
    hsacc_quiet -mcpu=gfx906 mark.cl "-DMARK=$2" -o k.hipfb
    objcopy -I binary -O elf64-x86-64 --rename-section .data=.hip_fatbin k.hipfb "$1.o"
}
host one 1001
host two 1002
ar rc a.a two.o
ar rc b.a one.o two.o
run "$HSACC" diff --json a.a b.a
expect_status 1
expect_json '[.differences[] | [.cause, .image]] == [["container", null], ["entries", "gfx906, group 0"]]'

objcopy -I elf64-x86-64 --add-section .extra=mark.cl one.o extra.o
run "$HSACC" diff one.o extra.o
expect_status 1
expect_stdout 'outside the GPU code'

#!/bin/bash
# What cannot be compiled correctly is refused with its cause, and an earlier output stays.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/modules.sh"

expect_refused() {
    hsacc_fails -mcpu=gfx906 k.spv
    expect_stderr "'k.spv'" "$@"
    expect_same k.hsaco good.hsaco
}

from_source() {
    echo "$1" >k.cl
    hsacc_ok -mcpu=spirv64 k.cl
}

assemble k.spv
hsacc_quiet -mcpu=gfx906 k.spv
cp k.hsaco good.hsaco

assemble k.spv -e s/Physical64/Physical32/
expect_refused '32-bit'
assemble k.spv -e '/Capability Kernel/a OpCapability Pipes'
expect_refused 'Pipes'
assemble k.spv -e 's/%seven %factor/%seven %entry/'
expect_refused
echo 'not a module' >k.spv
expect_refused 'SPIR-V'
from_source 'kernel void k(local int *a, int i) { local int *two[2] = {a, a + 1}; *two[i] = 1; }'
expect_refused 'holds a pointer to local memory'
from_source 'kernel void k(constant char *format) { printf(format, 1); }'
expect_refused "in 'k'.* printf call is not a string literal"

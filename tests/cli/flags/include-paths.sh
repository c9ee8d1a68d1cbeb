#!/bin/bash
# -I is searched in order and before -isystem, whose headers give no warnings.
# labels: compile
source "$(dirname "$0")/../lib.sh"

mkdir one two system
echo '#define MARK 0x5eed0001' >one/mark.h
echo '#define MARK 0x5eed0002' >two/mark.h
printf '#define MARK 0x5eed0003\nint sloppy(void) { int unused; return 0; }\n' >system/mark.h
printf '#include <mark.h>\nkernel void k(global uint *out) { *out = MARK; }\n' >k.cl
hsacc_quiet -mcpu=gfx906 -Ione -I two k.cl
expect_constant k.hsaco 5eed0001
hsacc_quiet -mcpu=gfx906 -isystem system -I two k.cl
expect_constant k.hsaco 5eed0002
hsacc_quiet -mcpu=gfx906 -Wall -isystemsystem k.cl
expect_constant k.hsaco 5eed0003

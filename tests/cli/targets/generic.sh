#!/bin/bash
# A generic target implies code object version 6, and refuses a lower one.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl saxpy.hip
if (($(llvm_major) < 19)); then
    hsacc_fails -mcpu=gfx10-3-generic scale.cl
    expect_stderr 'does not know gfx10-3-generic'
    exit
fi
# LLVM 19 warns that version 6 is new.
hsacc_ok -mcpu=gfx9-generic,gfx10-3-generic scale.cl
hsacc_ok -mcpu=gfx11-generic saxpy.hip -o saxpy.gfx11-generic.hsaco
for row in scale:gfx9-generic scale:gfx10-3-generic saxpy:gfx11-generic; do
    file=${row/:/.}.hsaco
    expect_hsaco "$file" "${row#*:}" "${row%:*}"
    expect_equal "$(code_object_version "$file")" 6
    expect_equal "$(number_at "$file" 51 1)" 1 # The generic version: the top byte of e_flags.
done
hsacc_refuses -mcpu=gfx9-generic -mcode-object-version=5 scale.cl
expect_stderr 'gfx9-generic' '(version |v)6'

#!/bin/bash
# A source calls into IR, bitcode, assembly or an object, and an object calls into a source.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture caller.cl helper.cl
hsacc_quiet -mcpu=gfx906 -S -emit-llvm helper.cl
hsacc_quiet -mcpu=gfx906 -emit-llvm helper.cl
hsacc_quiet -mcpu=gfx906 -S helper.cl
hsacc_quiet -mcpu=gfx906 -c --each helper.cl caller.cl
for pair in caller.cl:helper.{ll,bc,s,o} caller.o:helper.{cl,o}; do
    hsacc_quiet -mcpu=gfx906 "${pair%:*}" "${pair#*:}" -o k.hsaco
    expect_hsaco k.hsaco gfx906 caller
    expect_constant k.hsaco 5eed1234
done

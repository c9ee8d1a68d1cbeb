#!/bin/bash
# Images pair up by target in any container, and -mcpu leaves the container out.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 scale.cl -o bare.hsaco
hsacc_quiet -mcpu=gfx906,gfx1030 scale.cl -o plain.hipfb
hsacc_quiet -mcpu=gfx906,gfx1030 scale.cl --offload-compress -o packed.hipfb

run "$HSACC" diff --json bare.hsaco packed.hipfb
expect_status 1
expect_json '[.differences[] | [.cause, .image]] == [["container", null], ["entries", "gfx1030"]]'
expect_json '.differences[1] | .a == null and .b == "code object"'
run "$HSACC" diff --json plain.hipfb packed.hipfb
expect_json '.differences | length == 1 and .[0].a == "bundle" and (.[0].b | test("compressed"))'
hsacc_quiet diff bare.hsaco packed.hipfb -mcpu=gfx906
run "$HSACC" diff bare.hsaco packed.hipfb -mcpu=gfx1030
expect_status 1
expect_stdout 'gfx1030.*only in B'

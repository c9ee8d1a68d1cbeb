#!/bin/bash
# diff names the flags and sources that differ.
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 scale.cl -o a.hsaco
echo '// a remark' >>scale.cl
hsacc_quiet -mcpu=gfx906 -DUNUSED scale.cl -o b.hsaco
run "$HSACC" diff --json a.hsaco b.hsaco
expect_status 1
expect_json '[.differences[].cause] == ["flags", "sources"]'
expect_json '.differences[0].b == "-DUNUSED" and .differences[1].subject == "scale.cl"'

#!/bin/bash
# Identical files give status 0 and no output.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 scale.cl -o a.hsaco
cp a.hsaco b.hsaco
hsacc_quiet diff a.hsaco b.hsaco
hsacc_quiet diff a.hsaco - <b.hsaco
hsacc_ok diff --json a.hsaco b.hsaco
expect_json '.version == 1 and .identical and .differences == []'

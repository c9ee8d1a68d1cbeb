#!/bin/bash
# An output replaces neither an input nor another output.
source "$(dirname "$0")/../containers.sh"

mkdir other
code_object gfx906 k.hsaco
code_object gfx906 other/k.hsaco -g
hsacc_misuse extract k.hsaco other/k.hsaco -o out
expect_stderr "'k.hsaco' and 'other/k.hsaco' would both write 'out/k.gfx906.hsaco'"
expect_absent out

cp other/k.hsaco k.gfx906.hsaco
hsacc_misuse extract k.hsaco other/../k.gfx906.hsaco -o .
expect_stderr 'would overwrite the input'
expect_same k.gfx906.hsaco other/k.hsaco
expect_files k.hsaco k.gfx906.hsaco other/k.hsaco

#!/bin/bash
# A module is known by its content, also inside a bundle, and can stop at any product.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture add_one.cl
hsacc_quiet -mcpu=spirv64 add_one.cl -o k.spv
hsacc_quiet -mcpu=gfx90a --no-record k.spv
expect_hsaco k.hsaco gfx90a add_one
cp k.spv nameless
hsacc_quiet -mcpu=gfx906,spirv64 add_one.cl -o k.hipfb
for input in nameless k.hipfb; do
    hsacc_quiet -mcpu=gfx90a $input -o other.hsaco
    expect_same_code k.hsaco other.hsaco
    hsacc_ok inspect --json other.hsaco
    expect_match other.hsaco 'translator'
done
hsacc_quiet -mcpu=gfx90a -c k.spv
expect_elf k.o REL gfx90a
hsacc_quiet -mcpu=gfx90a -S k.spv
expect_match k.s '\.amdhsa_kernel add_one'
hsacc_misuse -mcpu=gfx90a -E k.spv
expect_reproducible -mcpu=gfx906 k.spv
expect_same_without_shortcuts -mcpu=gfx906 k.spv

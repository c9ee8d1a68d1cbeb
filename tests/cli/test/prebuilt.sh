#!/bin/bash
# A prebuilt file runs as it is, on its own targets unless -mcpu names some.
source "$(dirname "$0")/../lib.sh"

fixture add_one.cl
hsacc_quiet -mcpu=gfx803,gfx90a:xnack+ add_one.cl -o add_one.hipfb
{
    printf '[config]\nprogram_binary_file: add_one.hipfb\n'
    sed -n '3,15p' add_one.cl
} >built.program_test
hsacc_ok test built.program_test
expect_stdout 'device: simulator \(gfx803\)' 'device: simulator \(gfx90a' '^4 passed, 0 failed'
hsacc_ok test -mcpu=gfx803 built.program_test
expect_stdout '^2 passed, 0 failed'

run "$HSACC" test -mcpu=gfx906 built.program_test
expect_status 1
expect_stdout "cannot load '.*add_one.hipfb'" '^0 passed, 2 failed'

sed 's/+ 1;/+ 2;/' add_one.cl >add_two.cl
hsacc_quiet -mcpu=gfx803 add_two.cl -o add_one.hipfb
run "$HSACC" test built.program_test
expect_stdout '^0 passed, 2 failed'

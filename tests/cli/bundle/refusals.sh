#!/bin/bash
# Wrong usage and unfit inputs write nothing.
source "$(dirname "$0")/../containers.sh"

code_object gfx906 k.hsaco
code_object gfx906 k.bc -c -emit-llvm
head -c 1000 k.hsaco >cut.hsaco
ln -s k.hsaco link
hsacc_ok bundle --help
expect_stdout --offload-compress
hsacc_misuse bundle -o out
hsacc_misuse bundle k.hsaco
hsacc_misuse bundle k.hsaco -o link
expect_stderr "would overwrite the input 'k.hsaco'"
hsacc_fails bundle k.bc -o out
expect_stderr 'k.bc.*bitcode'
hsacc_fails bundle cut.hsaco -o out
expect_stderr cut.hsaco
expect_files k.hsaco k.bc cut.hsaco link
expect_hsaco k.hsaco gfx906 mark

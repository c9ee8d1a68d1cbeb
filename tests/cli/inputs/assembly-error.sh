#!/bin/bash
# The assembler's errors name the user's file and line.
# labels: compile
source "$(dirname "$0")/../lib.sh"

printf '.text\ns_nop 0\nv_no_such_instruction v0\n' >bad.s
hsacc_fails -mcpu=gfx906 bad.s
expect_stderr '^bad\.s:3:[0-9]+: error'
expect_no_temporary_name "$STDERR"
expect_files bad.s

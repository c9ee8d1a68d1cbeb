#!/bin/bash
# Help, and requests that make no sense.
source "$(dirname "$0")/../containers.sh"

code_object gfx906 k.hsaco
hsacc_ok extract --help
expect_stdout -mcpu --json
hsacc_misuse extract -o out
hsacc_misuse extract k.hsaco
expect_stderr ' -o'
hsacc_misuse extract k.hsaco -o -
hsacc_misuse extract k.hsaco -o out -mcpu=sm_80
hsacc_fails extract k.hsaco -o k.hsaco
expect_files k.hsaco

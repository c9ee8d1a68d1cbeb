#!/bin/bash
# -W flags turn warnings on, off and into errors.
# labels: compile
source "$(dirname "$0")/../lib.sh"

printf 'kernel void k(void) {\n    int spare;\n}\n' >k.cl
hsacc_quiet -mcpu=gfx906 k.cl
hsacc_ok -mcpu=gfx906 -Wall k.cl
expect_stderr '^k\.cl:2:9: warning: unused variable'
hsacc_quiet -mcpu=gfx906 -Wall -Wno-unused-variable k.cl
hsacc_quiet -mcpu=gfx906 -Wall -w k.cl
hsacc_fails -mcpu=gfx906 -Wall -Werror k.cl -o strict.hsaco
expect_stderr '^k\.cl:2:9: error: unused variable'
expect_absent strict.hsaco

#!/bin/bash
# A compiler that runs out of memory is not said to have crashed.
source "$(dirname "$0")/../lib.sh"

need_plain_build "a sanitizer needs more address space than the cap"
printf 'constant char table[1900000000] = {[1899999999] = 1};\n' >huge.cl
fixture scale.cl
ulimit -v 1500000
hsacc_quiet -mcpu=gfx906 scale.cl
hsacc_fails -mcpu=gfx906 huge.cl
expect_stderr 'huge.cl: the compiler ran out of memory' ' -j'
expect_no_match "$STDERR" crashed 'optimisation level'

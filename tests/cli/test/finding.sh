#!/bin/bash
# Folders are searched at any depth and have a default target. Finding no test is an error.
source "$(dirname "$0")/../lib.sh"

fixture add_one.cl scale.cl
mkdir -p tests/deep empty
cp add_one.cl scale.cl tests/deep/
ln -s .. tests/deep/loop
cat >tests/inline.program_test <<'END'
[config]
kernel_name: seven
[test]
arg_out: 0 buffer int[1] 7
[program source]
#include "seven.h"
kernel void seven(global int *out) { *out = SEVEN; }
END
echo '#define SEVEN 7' >tests/seven.h
hsacc_ok test tests/
expect_stderr 'no -mcpu given: testing for gfx906'
expect_stdout '^3 passed, 0 failed, 0 skipped$'

hsacc_misuse test add_one.cl
expect_stderr 'no target given'
hsacc_fails test empty
expect_stderr "no tests found in 'empty'"
hsacc_fails test -mcpu=gfx906 scale.cl
expect_stderr "no tests found in 'scale.cl'"
hsacc_fails test -mcpu=gfx906 missing.cl
hsacc_fails test -mcpu=gfx906 --filter nothing add_one.cl
expect_stderr "no test has 'nothing'"

# A damaged file fails by itself.
sed 's/int\[4\] 2 3/innt[4] 2 3/' add_one.cl >tests/damaged.cl
run "$HSACC" test tests
expect_status 1
expect_stdout '^FAIL tests/damaged.cl' 'damaged.cl:9' '^3 passed, 1 failed, 0 skipped$'

#!/bin/bash
# --test runs each output with its own parameters.
source "$(dirname "$0")/../lib.sh"

fixture staged.cl
jq -n '{version: 1, targets: ["gfx803", "gfx906"], kernels: [
    {name: "a", sources: ["staged.cl"], matrix: {SIZE: [8, 16]}},
    {name: "b", sources: ["staged.cl"], flags: ["-DSIZE=4"], output: "bundle"}]}' >hsacc.json
hsacc_fails build --test
expect_stderr 'no kernel of the manifest has tests'
hsacc_misuse build --junit results.xml

cat >staged.program_test <<'END'
[config]
program_source_file: staged.cl
kernel_name: staged
global_size: 16 1 1
local_size: ${SIZE} ${OTHER:-1} 1
[test]
arg_out: 0 buffer int[16] repeat ${SIZE}
END
hsacc_ok build --test --check=all --device=sim --timeout=30 --junit results.xml
expect_equal "$(tail -n 1 "$STDOUT")" '6 passed, 0 failed, 0 skipped'
expect_count results.xml 6 '<testcase'
hsacc_misuse build --test --junit hsacc.json

hsacc_ok test -mcpu=gfx906 -DSIZE=8 staged.program_test
run "$HSACC" test -mcpu=gfx906 staged.program_test
expect_status 1
expect_stdout 'staged.program_test:5: no -D flag or matrix gives SIZE a value'

sed -i 's/repeat .*/repeat 8/' staged.program_test
hsacc_fails build --test
expect_stdout '^FAIL .*a.SIZE-16.gfx803.hsaco: .*staged.program_test:6' '^2 passed, 4 failed, 0 skipped$'

sed -i 's/-1}/-1/' staged.program_test
hsacc_fails build --test
expect_stdout 'expected .{1,2}NAME' '^0 passed, 6 failed'

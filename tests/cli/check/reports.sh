#!/bin/bash
# A finding reaches each report of test and run, and only when its check is asked for.
source "$(dirname "$0")/../lib.sh"

cat >half.cl <<'END'
/*!
[config]
kernel_name: half_way
[test]
name: two groups
global_size: 256 1 1
local_size: 128 1 1
arg_out: 0 buffer int[1] 1
!*/
__kernel void half_way(__global int *out) {
    if (get_local_id(0) < 64)
        barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) == 0)
        *out = 1;
}
END
finding="barrier: kernel 'half_way': only part of a work-group"
hsacc_ok test -mcpu=gfx906 half.cl
hsacc_ok test -mcpu=gfx906 --check=waitcnt half.cl
run "$HSACC" test -mcpu=gfx906 -g --check=waitcnt,barrier --junit report.xml half.cl
expect_status 1
expect_count "$STDOUT" 1 "$finding"
expect_stdout 'source: .*half.cl:12$'
expect_match report.xml '<failure message="barrier: kernel &#39;half_way'
run "$HSACC" test -mcpu=gfx906 --check=all --json half.cl
expect_json '.programs[0].cases[0].message | startswith("barrier: ")'
hsacc_fails run half.cl --check=barrier --global 256 --local 128 --arg 'out:out.npy:int[1]' --json
expect_stderr "$finding"
expect_json '(.ok | not) and (.findings | length == 1)'
expect_absent out.npy

hsacc_misuse test --check=barrier,races half.cl
expect_stderr "not 'races'"
hsacc_misuse test --check= half.cl
hsacc_misuse test --check=all --device=gpu half.cl
hsacc_misuse run half.cl --global 1 --schedule=random --device=gpu
expect_stderr 'needs the simulator'
hsacc_misuse sim -mcpu=gfx906 --seed 1 -- true
hsacc_misuse sim -mcpu=gfx906 --schedule=fair -- true

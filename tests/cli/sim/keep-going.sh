#!/bin/bash
# --keep-going drops the bytes of an access that are outside, and lets the program outlive a trap. The summary has each
# place once, whatever the number of processes.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

cat >k.cl <<'END'
kernel void over(global int *out, global int *in, global const int *restrict none) {
    vstore4(vload4(0, in + get_local_id(0)) + none[5] + 10, 0, out + get_local_id(0));
}
kernel void trap(void) { __builtin_trap(); }
END
printf '\1\0\0\0\2\0\0\0' >in.bin
hsacc_quiet -mcpu=gfx906 k.cl
over=(run k.hsaco --kernel over --global 1 --arg 'out:out.bin:int[3]' --arg in:in.bin --arg in:in.bin)
on_gpus_with '--keep-going --summary=summary.json' 1 "${over[@]}"
expect_equal "$(od -An -t d4 out.bin | xargs)" '11 12 10'
expect_count "$STDERR" 3 "error: kernel 'over': out-of-bounds"
run cat summary.json
expect_json '.version == 1 and .status == 0 and .signal == null and .faults == 3 and .processes == 1 and .instructions > 0'
expect_json '.reports | length == 3 and all(.kind == "fault" and .check == "bounds" and .kernel == "over" and .program == "hsacc")'

# shellcheck disable=SC2016
hsacc_fails sim -mcpu=gfx906 --keep-going --json -- sh -c '"$@" && "$@" && "$1" run k.hsaco --kernel trap --global 1' sh "$HSACC" "${over[@]}"
expect_json '.status == 0 and .processes == 3 and .faults == 4 and .reports[3].kernel == "trap" and .reports[3].check == null'

hsacc_quiet sim -mcpu=gfx906 -- true
hsacc_ok sim -mcpu=gfx906 -v -- true
expect_stderr 'summary: 0 launches by 0 processes'
run "$HSACC" sim -mcpu=gfx906 --json -- sh -c 'exit 3'
expect_status 3
expect_json '.status == 3 and .reports == [] and .targets == ["gfx906:sramecc+:xnack-"]'

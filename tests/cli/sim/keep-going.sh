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
kernel void two_traps(int which) {
    if (which)
        __asm__ volatile("s_trap 2; s_nop 1");
    __asm__ volatile("s_trap 2");
}
__attribute__((noinline)) void put(int *place) { *place = 7; }
kernel void either(global int *out, int is_local) {
    local int shared[1];
    put((is_local ? (int *)shared : (int *)out) + 1000);
}
END
printf '\1\0\0\0\2\0\0\0' >in.bin
hsacc_quiet -mcpu=gfx906 -cl-std=CL2.0 k.cl
over=(run k.hsaco --kernel over --global 1 --arg 'out:out.bin:int[3]' --arg in:in.bin --arg in:in.bin)
on_gpus_with '--keep-going --summary=summary.json' 1 "${over[@]}"
expect_equal "$(od -An -t d4 out.bin | xargs)" '11 12 10'
expect_count "$STDERR" 3 "error: kernel 'over': out-of-bounds"
run cat summary.json
expect_json '.version == 1 and .status == 0 and .signal == null and .faults == 3 and .processes == 1 and .instructions > 0'
expect_json '.reports | length == 3 and all(.kind == "fault" and .check == null and .kernel == "over" and .program == "hsacc")'

# shellcheck disable=SC2016
hsacc_fails sim -mcpu=gfx906 --keep-going --json -- sh -c '"$@" && "$@" && "$1" run k.hsaco --kernel trap --global 1' sh "$HSACC" "${over[@]}"
expect_json '.status == 0 and .processes == 3 and .faults == 4 and .reports[3].kernel == "trap" and .reports[3].check == null'

# A warning does not hide a fault of the same instruction, nor one trap another.
# shellcheck disable=SC2016
hsacc_fails sim -mcpu=gfx906 --keep-going --json -- sh -c 'for n in 1 0; do
    "$0" run k.hsaco --kernel either --global 1 --arg in:in.bin --arg int:$n
    "$0" run k.hsaco --kernel two_traps --global 1 --arg int:$n
done' "$HSACC"
expect_json '[.reports[].kind] == ["warning", "fault", "fault", "fault"]'

hsacc_refuses sim -mcpu=gfx906 --summary=none/summary.json -- touch started
expect_stderr "cannot write 'none/summary.json'"
expect_absent started

# shellcheck disable=SC2016
HSA_OVERRIDE_GFX_VERSION_1=10.3.0 hsacc_quiet sim -mcpu=gfx906 -- sh -c 'test -z "$HSA_OVERRIDE_GFX_VERSION_1"'
hsacc_quiet sim -mcpu=gfx906 -- true
hsacc_ok sim -mcpu=gfx906 -v -- true
expect_stderr 'summary: 0 launches by 0 processes'
run "$HSACC" sim -mcpu=gfx906 --json -- sh -c 'exit 3'
expect_status 3
expect_json '.status == 3 and .reports == [] and .targets == ["gfx906:sramecc+:xnack-"]'

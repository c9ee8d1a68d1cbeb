#!/bin/bash
# A build warns of faults in assembly and inline assembly. --lint, or "lint" in a manifest, makes them errors.
# labels: compile
source "$(dirname "$0")/../lib.sh"

use_empty_cache
fixture faulty.s add_one.cl
cat >shift.h <<'END'
static int shift(int x) {
    __asm volatile("v_not_b32 %0, %0\n v_mov_b32_dpp %0, %0 row_shr:1" : "+v"(x));
    return x;
}
END
printf '%s\n' '#include "shift.h"' 'kernel void k(global int *x) { *x = shift(*x); }' >inline.cl

hsacc_ok -mcpu=gfx90a faulty.s
expect_stderr "^faulty.s:$(grep -n v_accvgpr_read faulty.s | cut -d : -f 1): warning: matrix-wait: " 'note: put .s_nop 7'
hsacc_quiet -mcpu=gfx90a --no-lint faulty.s -o unjudged.hsaco
expect_same faulty.hsaco unjudged.hsaco
hsacc_quiet -mcpu=gfx90a -w faulty.s

hsacc_ok -mcpu=gfx906 inline.cl
expect_stderr '^shift.h:2: warning: dpp-wait: '
cp "$STDERR" first
hsacc_ok -mcpu=gfx906 inline.cl
expect_same first "$STDERR"
hsacc_ok -mcpu=gfx906 --time-report inline.cl
expect_stderr 'hit'
hsacc_quiet -mcpu=gfx906 --disable-rule=dpp-wait inline.cl
hsacc_quiet -mcpu=gfx1030 inline.cl
hsacc_misuse -mcpu=gfx906 --disable-rule=unheard-of add_one.cl

hsacc_fails -mcpu=gfx906 --lint -w inline.cl -o gated.hsaco
expect_stderr '^shift.h:2: error: dpp-wait: '
expect_absent gated.hsaco
hsacc_quiet -mcpu=gfx906 --lint add_one.cl -o gated.hsaco
hsacc_quiet -mcpu=gfx906 add_one.cl
expect_same gated.hsaco add_one.hsaco
# Without the gate, a compiler's own code is not looked at.
hsacc_quiet -mcpu=gfx906 -Wl,-s add_one.cl
hsacc_fails -mcpu=gfx906 -Wl,-s --lint add_one.cl
expect_stderr 'error: add_one.cl: stripped: '
hsacc_fails -mcpu=gfx700 --lint add_one.cl
expect_stderr 'no rules for the code of gfx700'

# manifest TOP-KEYS KERNEL-KEYS
manifest() {
    echo '{"version": 1, "targets": ["gfx906"], '"$1"' "kernels": [{"name": "sound", "sources": ["add_one.cl"]},
        {'"$2"' "name": "inline", "sources": ["inline.cl"]}]}' >hsacc.json
}
manifest '' ''
hsacc_ok build -o out
expect_stderr 'warning: dpp-wait'
manifest '"lint": true,' ''
hsacc_fails build -o out
expect_stderr 'error: dpp-wait'
manifest '' '"lint": true,'
hsacc_fails build -o out
manifest '"lint": true,' '"lint": false,'
hsacc_ok build -o out
expect_no_match "$STDERR" dpp-wait
manifest '"lint": "yes",' ''
hsacc_fails build -o out
expect_stderr 'hsacc.json.*lint'

#!/bin/bash
# A fault, a trap and a timeout each fail their own case, and later cases still run.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

cat >k.cl <<'END'
/*!
[config]
kernel_name: k
global_size: 1 0 0
END
number=0
for mode in 1 0 2 0 3 0; do
    printf '[test]\nname: case %s\narg_in: 0 int %s\narg_out: 1 buffer int[1] 7\n' $((++number)) "$mode"
done >>k.cl
cat >>k.cl <<'END'
!*/
kernel void k(int mode, global volatile int *out) {
    if (mode == 2) __builtin_trap();
    do out[mode == 1] = 7; while (mode == 3);
}
END
on_gpus gfx906 1 test -mcpu=gfx906 --device=gpu --timeout 0.5 k.cl --json
expect_json '[.programs[0].cases[].status] == ["failed", "passed", "failed", "passed", "failed", "passed"]'
expect_json '.programs[0].cases[0].message | startswith("kernel \u0027k\u0027: it made an out-of-bounds access")'
expect_json '.programs[0].cases[2].message | contains("trapped")'
expect_json '.programs[0].cases[4].message | contains("timed out after 0.5 s")'

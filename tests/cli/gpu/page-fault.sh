#!/bin/bash
# A page fault stops the whole process's use of the GPU. It is blamed only on a launch that was running, and one of the
# program's own is left to ROCr.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

cat >k.cl <<'END'
/*!
[config]
kernel_name: far
global_size: 1 0 0
[test]
arg_in: 0 ulong 1099511627776
arg_out: 1 buffer int[1] 7
[test]
arg_in: 0 ulong 0
arg_out: 1 buffer int[1] 7
!*/
kernel void far(ulong index, global int *out) { out[-index] = 7; }
kernel void store(global int *out, int number) { *out = number; }
kernel void copy(global char *out, global char *in) { out[get_global_id(0)] = in[get_global_id(0)]; }
END
hsacc_quiet -mcpu=gfx906 k.cl
on_gpus gfx906 1 test -mcpu=gfx906 --device=gpu k.cl --json
expect_json '.programs[0].cases[0].message | test("stopped at a bad access to address 0x") and (test("any kernel") | not)'
expect_json '.programs[0].cases[1].message | test("was stopped earlier")'

# ROCr dumps the GPU's memory as far as the limit for core files allows.
ulimit -S -c "$(ulimit -H -c)"
on_gpus gfx906 0 run k.hsaco --device=gpu --kernel copy --global "$(wc -c </proc/self/limits)" --local 1 \
    --arg 'out:limits:char[4096]' --arg in:/proc/self/limits
expect_match limits 'Max core file size +0 '

ulimit -S -c 0
with_runtime hsacc_fails sim -mcpu=gfx906 --json -- "$BUILD_DIR/tests/cli/library/library-gpu-limits" foreign k.hsaco "$HIP_LIBRARY"
expect_stderr 'Memory access fault by GPU node-1'

#!/bin/bash
# --check=all lints each kernel that is launched, and no other.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

cat >k.cl <<'END'
kernel void hasty(global int *out) {
    __asm__ volatile("v_mov_b32 %0, 1\n v_mov_b32_dpp %0, %0 row_shr:1" : "=v"(*out));
}
kernel void plain(global int *out) { *out = 1; }
END
launch=(--global=1 '--arg=out:out.raw:int[1]')
hsacc_ok -g -mcpu=gfx906 k.cl
hsacc_ok run k.hsaco --check=all --kernel=plain "${launch[@]}"
hsacc_fails run k.hsaco --check=all --kernel=hasty "${launch[@]}"
expect_stderr "lint: kernel 'hasty': dpp-wait: " 'k.cl:2' 's_nop'
hsacc_ok run k.hsaco --check=all --disable-rule=dpp-wait --kernel=hasty "${launch[@]}"

echo '{"version": 1, "suppress": [{"check": "lint", "file": "k.cl", "line": 2}]}' >known.json
hsacc_ok run k.hsaco --check=all --suppress=known.json --kernel=hasty "${launch[@]}"

on_gpus_with '--check=lint --summary=summary.json' 1 run k.hsaco --device=gpu --kernel=hasty --repeat=2 "${launch[@]}"
run cat summary.json
expect_json '.findings == 1 and .reports[0].check == "lint"'

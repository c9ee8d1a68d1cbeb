#!/bin/bash
# As on a card, LDS ends after whole blocks, and an access beyond is dropped. Each place is a warning, once.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

cat >k.cl <<'END'
constant int indexes[] = {1, 127, 128, 255, 256, -1};
kernel void stray(global int *out, local volatile int *words) {
    int index = indexes[get_local_id(0)];
    words[index] = 7;
    out[get_local_id(0)] = words[index];
}
END
stray=(run k.cl --global 6 --local 6 --arg 'out:out.bin:int[6]' --arg local:8 --repeat 3)
on_gpus gfx906 0 "${stray[@]}"
expect_equal "$(od -An -t d4 -w24 out.bin | xargs)" '7 7 0 0 0 0'
expect_count "$STDERR" 1 'warning: bounds: .* write of 4 bytes at offset 508 of LDS, which has 8 bytes'
expect_count "$STDERR" 1 'warning: bounds: .* read of 4 bytes'
expect_stderr 'summary: [0-9]+ launches by 1 process; 0 faults, 0 findings, 2 warnings' '2 warnings in stray, of hsacc'
on_gpus gfx1030 0 "${stray[@]}"
expect_equal "$(od -An -t d4 -w24 out.bin | xargs)" '7 7 7 7 0 0'

on_gpus_with --check=bounds 1 "${stray[@]}"
expect_count "$STDERR" 2 'error: bounds: '
on_gpus_with --check=all 1 "${stray[@]}"
expect_stderr '0 faults, 2 findings, 0 warnings'

hsacc_fails "${stray[@]}" -mcpu=gfx906 --device=sim
expect_stderr 'error: .*out-of-bounds write'

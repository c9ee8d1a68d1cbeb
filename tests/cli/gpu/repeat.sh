#!/bin/bash
# --repeat times further launches, says when they are simulated, and leaves the first one's outputs.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

echo 'kernel void k(global int *n) { printf("once\n"); ++*n; }' >k.cl
launch=(run k.cl --global 1 --arg 'out:n.bin:int[1]' --repeat 5)
on_gpus gfx906 0 "${launch[@]}" --device=gpu --json
expect_json '.simulated and .stats == null and .printed == "once\n" and .timing.launches == 5'
expect_json '.timing | 0 < .least_seconds and .least_seconds <= .median_seconds and .median_seconds <= .most_seconds'
expect_equal "$(number_at n.bin 0 4)" 1
on_gpus gfx906 0 "${launch[@]}"
expect_stdout '^simulator time of 5 launches: median [0-9.]+ us' 'the device is simulated'
hsacc_ok "${launch[@]}" --device=sim
expect_stdout 'the device is simulated'
hsacc_misuse "${launch[@]}" --repeat 0

#!/bin/bash
# A race that the time of a global load hides on a card is hidden too, until a check looks for it.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

cat >k.cl <<'END'
kernel void reuse(global volatile int *out) {
    local volatile int word;
    if (get_local_id(0) == 0) word = 5;
    barrier(CLK_LOCAL_MEM_FENCE);
    int seen = word;
    if (get_local_id(0) == 0) word = out[2];
    if (get_local_id(0) % 64 == 0) out[get_local_id(0) / 64] = seen;
}
END
head -c 12 /dev/zero >in.bin
reuse=(run k.cl --global 128 --local 128 --arg inout:in.bin:out.bin)
on_gpus gfx906 0 "${reuse[@]}"
expect_equal "$(od -An -t d4 out.bin | xargs)" '5 5 0'
on_gpus_with --check=race 1 "${reuse[@]}"
expect_stderr 'error: race: .* of LDS'

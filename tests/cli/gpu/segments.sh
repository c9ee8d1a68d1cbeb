#!/bin/bash
# Packets carry the sizes of scratch and of dynamic LDS, and gfx803 finds its apertures.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

cat >k.cl <<'END'
__attribute__((noinline)) int fetch(const int *from, int i) { return from[i]; }
kernel void k(local int *shared, global int *out) {
    int squares[300], i = get_local_id(0);
    for (int n = 0; n < 300; n++) squares[n] = n * n;
    shared[i] = fetch(squares, 299 - i);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = fetch(shared, 1 - i);
}
END
for setting in gfx906:4 gfx803:4 gfx803:5; do
    on_gpus "${setting%:*}" 0 run k.cl -cl-std=CL2.0 "-mcode-object-version=${setting#*:}" --device=gpu \
        --global 2 --local 2 --arg local:8 --arg 'out:out.bin:int[2]'
    expect_equal "$(number_at out.bin 0 4) $(number_at out.bin 4 4)" "$((298 * 298)) $((299 * 299))"
done

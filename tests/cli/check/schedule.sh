#!/bin/bash
# A random schedule exposes kernels that depend on order, and a seed repeats it.
source "$(dirname "$0")/../lib.sh"

cat >order.cl <<'END'
// Lists the waves as they arrive.
__kernel void arrive(__global uint *list) {
    if (get_local_id(0) % 32 == 0)
        list[1 + atomic_inc(list)] = get_global_id(0) / 32;
}
END
hsacc_ok order.cl -mcpu=gfx1030 -o order.hsaco

# arrivals GROUP_SIZE FLAG...
arrivals() {
    hsacc_ok run order.hsaco --global 256 --local "$1" --arg 'out:list.bin:uint[9]' "${@:2}"
    od -An -v -w4 -j4 -t u4 list.bin | tr -d ' '
}

seq 0 7 >in-order
for size in 32 256; do # the order of groups, then that of waves
    arrivals $size -j1 >plain
    expect_same plain in-order
    arrivals $size --schedule=random --seed 1 -j1 >first
    expect_different first in-order
    expect_equal "$(sort -n first)" "$(cat in-order)"
    arrivals $size --schedule=random --seed 1 -j4 >again
    expect_same first again
    arrivals $size --schedule=random --seed 2 >second
    expect_different first second
done

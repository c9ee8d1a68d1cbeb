#!/bin/bash
# A budget fails every run, names what broke it, and shows in the index.
source "$(dirname "$0")/../lib.sh"

fixture staged.cl
manifest() {
    jq -n "{version: 1, targets: [\"gfx906\"], budget: $1, kernels: [
        {name: \"a\", sources: [\"staged.cl\"], matrix: {SIZE: [8, 16]}},
        {name: \"b\", sources: [\"staged.cl\"], matrix: {SIZE: [16]}, budget: {max_lds: 64}}]}" >hsacc.json
}

manifest '{max_lds: 32, max_spills: 0, max_scratch: 0}'
for _ in built unchanged; do
    hsacc_fails build
    expect_stderr 'a.SIZE-16.gfx906.hsaco: staged \[gfx906\] has lds 64, and max_lds is 32' '1 of 3 outputs are over budget'
    expect_equal "$(jq -c '[.outputs[] | .status, .kernels[].over_budget]' out/index.json)" \
        '["ok",{},"over-budget",{"max_lds":32},"ok",{}]'
done

manifest '{max_lds: 33}'
hsacc_fails build
expect_match out/index.json '"max_lds": 33'

manifest '{max_vgprs: 1, max_sgprs: 1, min_occupancy: 11}'
hsacc_fails build
expect_stderr 'b.SIZE-16.* max_vgprs is 1$' 'max_sgprs is 1$' 'min_occupancy is 11$' '3 of 3'

manifest '{max_lds: 64}'
hsacc_ok build
expect_no_match out/index.json over-budget

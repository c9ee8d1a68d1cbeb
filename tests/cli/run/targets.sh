#!/bin/bash
# A built file gives the target, and -mcpu chooses among its targets.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/arrays.sh"

fixture launch.cl
raw expected.bin i 14 13 12 11 114 113 112 111
launch=(--kernel reverse --global '4,2' --local '4,1' --arg '2,3,5' --arg local:16 --arg null --arg 'out:out.bin:int[8]')

hsacc_ok -mcpu=gfx802,gfx90a:xnack+ launch.cl -o one.hipfb
hsacc_ok run one.hipfb "${launch[@]}" --json
expect_json '.target | test("gfx90a.*xnack\\+")'
expect_same out.bin expected.bin

rm out.bin
hsacc_ok -mcpu=gfx803,gfx908 launch.cl -o two.hipfb
hsacc_ok run two.hipfb "${launch[@]}" -mcpu=gfx908 --device=sim -j 1
expect_stderr gfx908
expect_same out.bin expected.bin
hsacc_fails run two.hipfb "${launch[@]}" -mcpu=gfx900
expect_stderr gfx803

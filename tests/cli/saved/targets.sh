#!/bin/bash
# Targets as people type and paste them, wherever one is taken.
source "$(dirname "$0")/../lib.sh"

fixture add_one.cl
id=gfx906:sramecc+:xnack-
hsacc_quiet -mcpu=$id,gfx90a add_one.cl -o both.hipfb
hsacc_quiet -mcpu=$id add_one.cl -o one.hsaco
for typed in "${id^^}" " $id " "amdgcn-amd-amdhsa--$id" $'      Name:      amdgcn-amd-amdhsa--'$id$'  \r' "Name:$id"; do
    hsacc_quiet "-mcpu=$typed" add_one.cl
    expect_same add_one.hsaco one.hsaco
    hsacc_ok test "-mcpu=$typed" add_one.cl
    expect_stdout '^2 passed'
    hsacc_ok inspect --json "-mcpu=$typed" both.hipfb
    expect_json "[.objects[].target] == [\"$id\"]"
    hsacc_ok inspect "--for=$typed" one.hsaco
    hsacc_ok sim "-mcpu=$typed" -- "$HSACC" -mcpu=native add_one.cl -o native.hsaco
    expect_elf native.hsaco DYN gfx906

    jq -n --arg typed "$typed" '{version: 1, targets: [$typed]}' >toolchain.json
    hsacc_quiet add_one.cl
    expect_elf add_one.hsaco DYN $id
    jq '.kernels = [{name: "k", sources: ["add_one.cl"]}]' toolchain.json >hsacc.json
    rm toolchain.json
    hsacc_quiet build
    expect_elf out/k.*hsaco DYN $id
done

for command in 'disasm both.hipfb' 'extract both.hipfb -o parts/' 'verify both.hipfb' 'diff both.hipfb both.hipfb' \
    'toolchain check' 'run one.hsaco --kernel add_one --global 1 --arg out:o:int[1] --arg in:one.hsaco'; do
    read -ra words <<<"$command"
    hsacc_ok "${words[@]}" "-mcpu=Name:  AMDGCN-AMD-AMDHSA--$id"
done

for typed in 'gfx906;gfx90a' 'GFX906, gfx90a,' 'gfx906 gfx90a' $'  Name:  gfx906 \n  Name:  gfx90a \n'; do
    hsacc_quiet "-mcpu=$typed" add_one.cl -o list.hipfb
    expect_bundle list.hipfb gfx906 gfx90a
    hsacc_misuse inspect "--for=$typed" list.hipfb
    expect_stderr 'one target is wanted'
done

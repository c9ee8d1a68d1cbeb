#!/bin/bash
# Odd names for folders, sources, headers, outputs and data, in each command.
source "$(dirname "$0")/../lib.sh"

head -c 4 /dev/zero >zero
for name in 'two words' "it's \"so\"" 'größe' 'a:b' '-dash' 'back\slash'; do
    mkdir -p -- "$name/$name" && cd -- "$name"
    echo '#define ONE 1' >"./$name/one.h"
    sed 's/^kernel void/#include <one.h>\n&/; s/+ 1;/+ ONE;/' "$CLI_DIR/data/add_one.cl" >"./$name.cl"

    hsacc_quiet -mcpu=gfx906 -MMD -I "$name" -o "$name.hsaco" -- "$name.cl"
    expect_equal "$(grep -oE '\.(cl|h)( |$)' "./$name.d" | wc -l)" 2
    hsacc_ok verify -- "$name.hsaco"
    hsacc_ok inspect --json -- "$name.hsaco"
    expect_json '.objects[0].kernels[0].name == "add_one"'
    hsacc_ok test -mcpu=gfx906 -I "$name" -- "$name.cl"
    expect_stdout '^2 passed'

    launch=(run "./$name.hsaco" --kernel add_one --global 1)
    hsacc_ok "${launch[@]}" --arg "out:$name.one:int[1]" --arg in:../zero
    hsacc_ok "${launch[@]}" --arg "inout:$name.one:$name.two" --arg "in:$name.one"
    expect_equal "$(number_at "./$name.two" 0 4)" 2

    jq -n --arg name "x$name" '$name[1:] as $name | {version: 1, targets: ["gfx906"],
        kernels: [{name: "k", sources: [$name + ".cl"], flags: ["-I", $name]}]}' >hsacc.json
    hsacc_quiet build
    expect_same_code out/k.*hsaco "./$name.hsaco"
    hsacc_ok build --dry-run
    expect_no_match "$STDOUT" .
    cd ..
done

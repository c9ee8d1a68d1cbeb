#!/bin/bash
# --baseline reports what got worse, even against the index that the build replaces.
source "$(dirname "$0")/../lib.sh"

fixture staged.cl
manifest() {
    jq -n "{version: 1, targets: [\"gfx906\"], kernels: [
        {name: \"a\", sources: [\"staged.cl\"], flags: [\"-DSIZE=$1\"], matrix: {V: $2}}]}" >hsacc.json
}

manifest 8 '[1, 2]'
hsacc_ok build
manifest 16 '[2, 3]'
hsacc_ok build --baseline out/index.json
expect_stdout '^worse: a.V-2.gfx906.hsaco: staged \[gfx906\]: lds 32 -> 64$' '^new: a.V-3' '^gone: a.V-1' \
    '^baseline: 1 compared, 1 worse, 1 new, 1 gone$'

manifest 8 '[2, 3]'
hsacc_ok build --baseline out/index.json
expect_no_match "$STDOUT" lds

jq '.outputs[0].kernels[0].occupancy = 99 | .outputs[1].kernels[0].occupancy = 1' out/index.json >old.json
hsacc_ok build --baseline old.json
expect_stdout 'a.V-2.* occupancy 99 ->' '2 compared, 1 worse'

refused() {
    hsacc_fails build -o unused --baseline "$1"
    expect_stderr "cannot use the baseline.*$2"
    expect_absent unused
}
head -c 100 old.json >cut.json
jq '.version = 2' old.json >newer.json
jq '.outputs[1].kernels[0].vgprs = -1' old.json >wrong.json
refused cut.json 'cut.json:[0-9]+'
refused newer.json 'format version 2'
refused wrong.json 'outputs\[1\].kernels\[0\]'
refused hsacc.json 'no list of "outputs"'
refused missing.json missing.json

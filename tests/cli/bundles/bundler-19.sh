#!/bin/bash
# clang-offload-bundler 19 lists and unpacks plain and compressed bundles.
source "$(dirname "$0")/../lib.sh"

bundler=clang-offload-bundler-19
need $bundler
fixture scale.cl
targets=gfx906,gfx90a:xnack+,gfx90a:xnack-
hsacc_quiet -mcpu=$targets scale.cl
hsacc_quiet -mcpu=$targets scale.cl -o plain.hipfb
hsacc_quiet -mcpu=$targets scale.cl -o small.hipfb --offload-compress
for bundle in plain.hipfb small.hipfb; do
    run $bundler -list -type=o -input=$bundle
    expect_status 0
    expect_count "$STDOUT" 3 '^hipv4-amdgcn-amd-amdhsa--gfx'
    for target in ${targets//,/ }; do
        unbundle $bundler $bundle "$target" entry
        expect_same entry "scale.${target/:/_}.hsaco"
    done
done

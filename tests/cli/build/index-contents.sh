#!/bin/bash
# The index agrees with sha256sum and llvm-readelf.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

need llvm-readelf-15
fixture gemm.cl
sed -i /define/d gemm.cl
echo '{"version": 1, "targets": ["gfx906"],
    "kernels": [{"name": "gemm", "sources": ["gemm.cl"], "matrix": {"TILE": [4, 16]}}]}' >hsacc.json
hsacc_quiet build
cd out
jq -r '.outputs[] | "\(.sha256)  \(.file)"' index.json | sha256sum --check --quiet
for tile in 4 16; do
    file=gemm.TILE-$tile.gfx906.hsaco
    run jq ".outputs[] | select(.parameters == {TILE: $tile})" index.json
    expect_json ".file == \"$file\" and .size == $(wc -c <$file) and .kernels[0].lds == 8 * $tile * $tile"
    for pair in vgprs:vgpr_count sgprs:sgpr_count lds:group_segment_fixed_size scratch:private_segment_fixed_size; do
        expect_json ".kernels[0].${pair%:*} == $(llvm-readelf-15 --notes $file | sed -n "s/.*\.${pair#*:}: *//p")"
    done
done

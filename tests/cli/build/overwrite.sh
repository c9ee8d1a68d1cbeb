#!/bin/bash
# No output replaces a source, a header or the manifest.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

two_kernels
mkdir out
for input in b.cl include/value.h; do
    cp $input saved
    ln -sf ../$input out/a.N-1.gfx906.hsaco
    hsacc_refuses build
    expect_stderr "would overwrite the input '.*$input'"
    expect_same $input saved
done
cp hsacc.json index.json
hsacc_misuse build index.json -o .
expect_same index.json hsacc.json

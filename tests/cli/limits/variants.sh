#!/bin/bash
# A matrix of more than a million variants, and JSON that nests without end.
source "$(dirname "$0")/../limits.sh"

touch k.cl
jq -n '{version: 1, targets: ["gfx906"],
    kernels: [{name: "k", sources: ["k.cl"], matrix: {A: [range(1000)], B: [range(1001)]}}]}' >hsacc.json
expect_refused 'more than 1000000 combinations' build hsacc.json

write_bytes hsacc.json 'b"[" * 1000000'
expect_refused 'depth' build hsacc.json

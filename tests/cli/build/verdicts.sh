#!/bin/bash
# A flag that changes only whether an output is accepted makes a build look at it again.
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
echo '{"version": 1, "targets": ["gfx906"], "kernels": [{"name": "k", "sources": ["scale.cl"]}]}' >hsacc.json
hsacc_ok build -mcode-object-version=4
hsacc_ok build -mcode-object-version=4 --dry-run
[[ ! -s $STDOUT ]] || fail "the output is not current"
hsacc_ok build -mcode-object-version=4 --dry-run --runtime=rocm-6.0
expect_stdout k.gfx906.hsaco

#!/bin/bash
# Wrong flags are refused before anything runs.
source "$(dirname "$0")/../lib.sh"

fixture add_one.cl
hsacc_ok test --help
expect_stdout 'hsacc test' '--junit' '-mcpu'
hsacc_misuse test -mcpu=gfx906
for flag in --timeout=soon --timeout=-1 --reference=cuda --device=cpu --junit=./add_one.cl -o; do
    hsacc_misuse test -mcpu=gfx906 "$flag" add_one.cl
done
expect_same add_one.cl "$CLI_DIR/data/add_one.cl"

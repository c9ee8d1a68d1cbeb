#!/bin/bash
# The sources of one command share a project; what another project built can be linked.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/projects.sh"

value_kernel a/k.cl
mkdir b
echo 'int helper(void) { return 7; }' >b/helper.cl
echo '{"version": 1, "targets": ["gfx906"], "flags": ["-DVALUE=1"]}' | tee a/toolchain.json >b/toolchain.json
hsacc_misuse a/k.cl b/helper.cl
expect_stderr 'different projects: a/toolchain\.json and b/toolchain\.json'
hsacc_quiet b/helper.cl -emit-llvm -o b/helper.bc
hsacc_quiet a/k.cl b/helper.bc
expect_hsaco k.hsaco gfx906 k

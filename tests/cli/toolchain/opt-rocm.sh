#!/bin/bash
# /opt/rocm* comes after ROCM_PATH and before CONDA_PREFIX, the newest first.
source "$(dirname "$0")/../lib.sh"

need unshare mount
use_empty_cache
unset HSACC_TOOLCHAIN ROCM_PATH
for name in opt/rocm-6.9.0 opt/rocm-6.10.0 rocm conda; do copy_system_toolchain $name; done
export CONDA_PREFIX=$PWD/conda

# Runs a command that sees ./opt as /opt. The mount is private to that command.
with_opt() { unshare -rm sh -c 'mount --bind opt /opt && exec "$@"' sh "$@"; }
with_opt test -x "$HSACC" 2>/dev/null || skip "no private mount can be made over /opt here"

run with_opt "$HSACC" toolchain list --json
expect_json '.toolchains[] | select(.selected) | .prefix == "/opt/rocm-6.10.0"'
expect_json '.toolchains | any(.prefix == "/opt/rocm-6.9.0")'
ROCM_PATH=$PWD/rocm run with_opt "$HSACC" toolchain list --json
expect_json '.toolchains[] | select(.selected) | .prefix | endswith("/cwd/rocm")'

#!/bin/bash
# The order is --toolchain, HSACC_TOOLCHAIN, ROCM_PATH, CONDA_PREFIX, the system.
source "$(dirname "$0")/../lib.sh"

! compgen -G '/opt/rocm*' >/dev/null || skip "a ROCm under /opt would come before CONDA_PREFIX"
use_empty_cache
unset HSACC_TOOLCHAIN ROCM_PATH CONDA_PREFIX
for name in flag variable rocm conda; do copy_system_toolchain $name; done
expect_equal "$(toolchain_field name)" system

# A variable that points at something else, such as an unrelated conda environment, is passed over.
mkdir unrelated
expect_equal "$(CONDA_PREFIX=$PWD/unrelated toolchain_field name)" system

export CONDA_PREFIX=$PWD/conda
expect_equal "$(toolchain_field prefix)" "$PWD/conda"
export ROCM_PATH=$PWD/rocm
expect_equal "$(toolchain_field prefix)" "$PWD/rocm"
export HSACC_TOOLCHAIN=$PWD/variable
expect_equal "$(toolchain_field prefix)" "$PWD/variable"
hsacc_ok toolchain list --json "--toolchain=$PWD/flag"
expect_json '.toolchains[] | select(.selected) | .prefix | endswith("/flag")'
hsacc_ok toolchain list --json --toolchain system
expect_json '.toolchains[] | select(.selected) | .name == "system"'

#!/bin/bash
# Each target gets the toolchain that is pinned for it, even within one bundle.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/projects.sh"

export HSACC_DATA_DIR=${XDG_CACHE_HOME:-$HOME/.cache}/hsacc-dev
[[ -d $HSACC_DATA_DIR/toolchains/rocm-6.3 ]] || skip "'./dev test-on conda' has not installed a second toolchain"
use_llvm_15
unset HSACC_TOOLCHAIN
value_kernel k.cl
hsacc_quiet toolchain pin --toolchain=system -DVALUE=1
hsacc_quiet toolchain pin --toolchain=rocm-6.3 --only-for=gfx942 -mcpu=gfx906,gfx942
hsacc_quiet k.cl -o k.hipfb
expect_bundle k.hipfb gfx906 gfx942
hsacc_ok inspect --json k.hipfb
expect_json '[.objects[] | .target + " " + (.compiler | capture("version (?<n>[0-9]+)").n)] | sort == ["gfx906 15", "gfx942 19"]'

hsacc_fails k.cl --toolchain=rocm-6.3
expect_stderr 'comgr: pinned 2\.4' "'system' fits"

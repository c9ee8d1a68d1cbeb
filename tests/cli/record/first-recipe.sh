#!/bin/bash
# Files of the first recipe still verify. The digests are of what release 0.1.0 (fd0b422) built; never change them.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
# shellcheck disable=SC2016 # jq's variable
same=$(jq --argjson found "$(toolchain_field identity)" '.toolchains[0].components == $found' "$CLI_DIR/../../toolchain.json")
[[ $same == true ]] || skip "the system's toolchain is not the one that built them"
cat >k.hip <<'END'
#include <hip/hip_runtime.h>
__device__ int unused(int x) { return x * 5; }
extern "C" __global__ void k(int *p) { p[threadIdx.x] = 1; }
END
echo 'kernel void k(global int *p) { *p = 1; }' >k.cl
hsacc_quiet -mcpu=gfx906 k.cl -o opencl.hsaco
hsacc_quiet -mcpu=gfx906 --recipe=1 k.hip -o hip.hsaco
hsacc_quiet -mcpu=gfx906 -c -fgpu-rdc k.hip -o k.bc
hsacc_quiet -mcpu=gfx906 --recipe=1 k.bc -o linked.hsaco
sha256sum --check --quiet <<'END'
8e6b1d576ccdfc4443088647a17045a8cacd9610f1d05b284bc25fffb1a99726  hip.hsaco
d0bbd0530baa9ea2a09f53742d993e8ac93e998f2a13d0899522773eb3c9ccff  linked.hsaco
54e926330ec85202f5894df1c7c0b64c32b2aacefdf0f077333c21b032ee725e  opencl.hsaco
END
for name in hip linked opencl; do hsacc_ok verify $name.hsaco; done

hsacc_ok inspect --json linked.hsaco
PATH=$(dirname "$HSACC"):$PATH bash -c "$(jq -r '.objects[0].rebuild' "$STDOUT")"
expect_same rebuilt.hsaco linked.hsaco
hsacc_quiet -mcpu=gfx906 k.bc -o newest.hsaco
run "$HSACC" diff linked.hsaco newest.hsaco
expect_stdout recipe

sed 's/"recipe":2/"recipe":9/' newest.hsaco >later.hsaco
hsacc_ok inspect later.hsaco
hsacc_misuse verify later.hsaco
expect_stderr 'recipe 9, which needs a newer hsacc'
hsacc_misuse -mcpu=gfx906 --recipe=9 k.cl

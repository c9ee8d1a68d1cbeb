#!/bin/bash
# native stands for each kind of GPU in the kernel driver's topology.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
export HSACC_KFD_TOPOLOGY=$SANDBOX/topology
node() {
    mkdir -p "$HSACC_KFD_TOPOLOGY/nodes/$1"
    printf 'cpu_cores_count %s\nsimd_count %s\ngfx_target_version %s\n' $(($2 ? 0 : 8)) $(($2 ? 240 : 0)) "$2" \
        >"$HSACC_KFD_TOPOLOGY/nodes/$1/properties"
}

hsacc_refuses -mcpu=native scale.cl
expect_stderr native GPU
node 0 0
hsacc_refuses -mcpu=native scale.cl
expect_stderr native GPU

node 1 90010
node 2 90010
hsacc_quiet -mcpu=native scale.cl
expect_hsaco scale.hsaco gfx90a scale

node 3 100300
hsacc_quiet --offload-arch=native scale.cl
expect_files scale.cl scale.hsaco scale.{gfx90a,gfx1030}.hsaco

# expect_native TARGET...
expect_native() {
    hsacc_quiet -mcpu=native scale.cl --bundle -o all.hipfb
    expect_bundle all.hipfb "$@"
}
node 10 90006
echo 'unique_id 18369614221190020847' >>"$HSACC_KFD_TOPOLOGY/nodes/10/properties"
ROCR_VISIBLE_DEVICES=2 expect_native gfx1030
ROCR_VISIBLE_DEVICES='3, 0' expect_native gfx906 gfx90a
ROCR_VISIBLE_DEVICES=gpu-FEEDFACE,9,2 expect_native gfx906
ROCR_VISIBLE_DEVICES=0,0,2 expect_native gfx90a
ROCR_VISIBLE_DEVICES='0 ,,2' expect_native gfx90a
ROCR_VISIBLE_DEVICES='0,2 3' expect_native gfx90a
ROCR_VISIBLE_DEVICES='' hsacc_refuses -mcpu=native scale.cl
expect_stderr 'ROCR_VISIBLE_DEVICES hides'
HSA_OVERRIDE_GFX_VERSION=9.0.8 HSA_OVERRIDE_GFX_VERSION_3=9.0.12 expect_native gfx908 gfx90c
HSA_OVERRIDE_GFX_VERSION=gfx908 hsacc_refuses -mcpu=native scale.cl
expect_stderr 'HSA_OVERRIDE_GFX_VERSION is' MAJOR.MINOR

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

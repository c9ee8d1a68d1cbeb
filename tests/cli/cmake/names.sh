#!/bin/bash
# The files that CMake expects are those that the command line writes, however a target is spelled.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

kernel one
targets='Fiji GFX90A:xnack-:sramecc+ gfx803 amdgcn-amd-amdhsa--gfx900:xnack+ gfx906+xnack native'
targets+=' amdgpu10.30-amd-amdhsa-unknown-gfx1030'
export HSACC_KFD_TOPOLOGY=$PWD/topology
mkdir -p topology/nodes/{0,2,10,11}
echo 'gfx_target_version 0' >topology/nodes/0/properties
echo 'gfx_target_version 90008' >topology/nodes/2/properties
echo 'gfx_target_version 90012' >topology/nodes/10/properties
echo 'gfx_target_version 100301' >topology/nodes/11/properties
export ROCR_VISIBLE_DEVICES=1,2,7,0 HSA_OVERRIDE_GFX_VERSION_11=10.3.2
project NONE <<END
add_hsaco(many SOURCES one.cl TARGETS $targets OUTPUT_NAME one OUTPUT_DIRECTORY made DESTINATION gpu)
add_hsaco(packed SOURCES one.cl TARGETS gfx906 COMPRESS)
file(GENERATE OUTPUT listed CONTENT "\$<JOIN:\$<TARGET_PROPERTY:many,HSACO_OUTPUTS>,\n>\n")
END
configure "-DCMAKE_INSTALL_PREFIX=$PWD/prefix"
expect_built many packed
expect_equal "$(head -c 4 binary/packed.hipfb)" CCOB
expect_equal "$(sort binary/listed)" "$(printf '%s\n' "$BINARY"/made/*)"
cmake --install binary >installed
mkdir direct
hsacc_quiet "-mcpu=$targets" "$SOURCE/one.cl" -o direct/
diff -r direct prefix/gpu

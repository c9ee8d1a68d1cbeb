#!/bin/bash
# Without TARGETS, four variables are tried in order, and then toolchain.json.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

kernel one
project NONE <<<'add_hsaco(one SOURCES one.cl)'
for target in gfx803 gfx900; do
    echo "{\"version\": 1, \"targets\": [\"$target\"]}" >toolchain.json
    [[ -d binary ]] || configure
    expect_built one
    expect_hsaco binary/one.hsaco $target one
done
for setting in CMAKE_HIP_ARCHITECTURES=gfx906 AMDGPU_TARGETS=gfx908 GPU_TARGETS=gfx90a HSACC_TARGETS=gfx1030; do
    configure "-D$setting"
    expect_built one
    expect_hsaco binary/one.hsaco "${setting#*=}" one
done

#!/bin/bash
# add_hsaco() builds for spirv64, and takes modules as sources.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

kernel one
hsacc_quiet -mcpu=spirv64 "$SOURCE/one.cl" -o "$SOURCE/given.spv"
project NONE <<'END'
add_hsaco(alone SOURCES one.cl TARGETS spirv64)
add_hsaco(apart SOURCES one.cl TARGETS gfx906 spirv64)
add_hsaco(both SOURCES one.cl TARGETS gfx906 spirv64 BUNDLE TEST)
add_hsaco(compiled SOURCES given.spv TARGETS gfx906)
END
configure
expect_built alone apart both compiled
expect_same binary/alone.spv binary/apart.spirv64.spv
expect_bundle binary/both.hipfb gfx906 hip-spirv64----generic
expect_hsaco binary/compiled.hsaco gfx906 one
run ctest --test-dir binary --no-tests=error --output-on-failure
expect_status 0

#!/bin/bash
# Generator expressions choose per configuration, for the build and for TEST.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

kernel one value.h
mkdir source/headers
echo '_Static_assert(sizeof TEXT == 9 && sizeof OTHER == 4, "quoting");' >source/headers/value.h
project NONE <<'END'
add_library(settings INTERFACE)
target_compile_definitions(settings INTERFACE [[OTHER="a b"]])
add_hsaco(one SOURCES $<1:one.cl> $<0:absent.cl>
  TARGETS gfx906 $<$<CONFIG:Release>:gfx803;gfx90a>
  DEFINITIONS [[TEXT="$a, >'#\\"]] $<TARGET_PROPERTY:settings,INTERFACE_COMPILE_DEFINITIONS>
  INCLUDE_DIRECTORIES $<1:headers>
  OPTIONS $<$<CONFIG:Debug>:-g;-DVALUE=7>
  OUTPUT_DIRECTORY $<LOWER_CASE:$<CONFIG>> OUTPUT_NAME k-$<CONFIG> BUNDLE TEST)
END
GENERATOR='Ninja Multi-Config' configure
CONFIG=Debug expect_built one
CONFIG=Release expect_built one
CONFIG=Debug expect_built
expect_bundle binary/debug/k-Debug.hipfb gfx906
expect_bundle binary/release/k-Release.hipfb gfx803 gfx906 gfx90a
echo >>source/headers/value.h
CONFIG=Debug expect_built one

run ctest --test-dir binary -C Release -V
expect_status 0
expect_stdout 'hsaco/one' '3 passed, 0 failed'
run ctest --test-dir binary -C Debug -V
expect_stdout '0 passed, 1 failed' '1 tests failed'

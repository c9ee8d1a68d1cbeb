#!/bin/bash
# In a subfolder, a generated source links with a written one, and the result is embedded despite LTO.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

project C <<<'add_subdirectory(gpu)'
mkdir source/gpu
echo 'uint value(void); kernel void k(global uint *out) { *out = value(); }' >source/gpu/k.cl
echo 'uint value(void) { return 0x11112222; }' >source/gpu/value.in
printf '#include "k_hsaco.h"\nint main(void) { return k_hsaco[1] != 0x45; }\n' >source/gpu/main.c
cat >source/gpu/CMakeLists.txt <<'END'
add_custom_command(OUTPUT value.cl COMMAND cp ${CMAKE_CURRENT_SOURCE_DIR}/value.in value.cl DEPENDS value.in)
add_hsaco(k SOURCES k.cl value.cl TARGETS gfx906 EMBED)
add_executable(app main.c)
target_link_libraries(app PRIVATE k)
END
configure -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
expect_built k
binary/gpu/app
sed -i s/11112222/33334444/ source/gpu/value.in
expect_built k
expect_constant binary/gpu/k.hsaco 33334444

#!/bin/bash
# As a launcher of CMake's, it builds a program that runs, and a header's edit rebuilds it.
source "$(dirname "$0")/../wrapping.sh"

need cmake ninja
fixture shared_state.hip
echo '#include "shared_state.hip"' >main.cpp
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES CXX)
add_executable(program main.cpp)
END
run env CXX=hipcc CXXFLAGS='--offload-arch=gfx906 -B/usr/lib/llvm-15/bin -std=c++17' \
    cmake -B out -G Ninja "-DCMAKE_CXX_COMPILER_LAUNCHER=$HSACC;wrap"
expect_status 0
for start in 100 500; do
    sed -i "s/counter = .*;/counter = $start;/" shared_state.hip
    run cmake --build out
    expect_status 0
    hsacc_ok sim -mcpu=gfx906 -- out/program
    expect_stdout "^$((start + 44))\$"
done
run ninja -C out
expect_stdout 'no work to do'
hsacc_ok cache stats --json
expect_json '.wrap == {"built": 2, "unchanged": []}'

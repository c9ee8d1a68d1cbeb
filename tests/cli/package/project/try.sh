#!/bin/bash
# try.sh CMAKE_FLAG... builds this project in build/, and runs its tests and its program.
set -euo pipefail

cmake -S "$(dirname "$0")" -B build -G Ninja --log-level=WARNING "$@"
cmake --build build >build/log || {
    tail -n 30 build/log
    exit 1
}
ctest --test-dir build --output-on-failure --no-tests=error
# The program must use its embedded copy.
rm build/tiled_gemm.hipfb
build/app gfx906
build/app gfx90a:xnack-
ldd build/app | grep libhsacc

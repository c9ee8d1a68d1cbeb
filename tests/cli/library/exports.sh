#!/bin/bash
# The library exports exactly what its header declares, and C++ can call it.
source "$(dirname "$0")/../lib.sh"

need nm clang++-15
library=$BUILD_DIR/lib/libhsacc.so
include=$CLI_DIR/../../driver/include
expect_equal "$(nm -D --defined-only "$library" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort)" \
    "$(sed -nE 's/^HSACC_API [^(]*(hsacc_[a-z_]+)\(.*/\1/p' "$include/hsacc/hsacc.h" | sort)"
run readelf -d "$library"
expect_stdout 'soname: \[libhsacc\.so\.1\]'

printf '#include <hsacc/hsacc.h>\nint main() { return hsacc_wait(nullptr); }\n' >main.cpp
clang++-15 -std=c++11 -pedantic -Wall -Werror "-I$include" -c main.cpp
run nm main.o
expect_stdout ' U hsacc_wait$'

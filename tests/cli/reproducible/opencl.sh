#!/bin/bash
# Every kind of OpenCL output is the same from any folder, and holds no temporary name.
# labels: compile
source "$(dirname "$0")/../lib.sh"

mkdir src
echo 'constant char header[] = __FILE__;' >src/name.h
cat >src/k.cl <<'EOF'
#include "name.h"
constant char source[] = __FILE__, base[] = __BASE_FILE__, name[] = __FILE_NAME__;
kernel void k(global char *out, int i) { out[get_global_id(0)] = source[i] + header[i] + base[i] + name[i]; }
EOF
for flags in -O3 -g -E '-g -S' '-g -c' '-g -emit-llvm' '-S -emit-llvm' '--bundle --offload-compress'; do
    read -ra words <<<"$flags"
    expect_reproducible -mcpu=gfx906 "${words[@]}" src/k.cl
done

#!/bin/bash
# From the root folder, debug information leads to the sources.
source "$(dirname "$0")/../lib.sh"

need llvm-addr2line-15
mkdir -p project/{src,include}
echo 'static void store(global int *out) { *out = 42; }' >project/include/store.h
printf '#include "store.h"\nkernel void k(global int *out) {\n    store(out);\n}\n' >project/src/k.cl
hsacc_quiet -mcpu=gfx906 -g -O0 "-I$PWD/project/include" "$PWD/project/src/k.cl"
for name in k store; do
    address=$(readelf -sW k.hsaco | awk -v name=$name '$8 == name { print $2 }' | tail -n 1)
    IFS=: read -r file line < <(llvm-addr2line-15 -e k.hsaco "0x$address")
    (cd project/src && sed -n "${line}p" "$file") >found
    expect_match found "void $name\("
done

#!/bin/bash
# The C structs compile as C and C++, and each field is where LLVM's tools say the argument is.
source "$(dirname "$0")/../lib.sh"

need cc clang-15 llvm-readelf-15
fixture arguments.cl
for version in 3 4 5; do
    hsacc_ok -mcpu=gfx906 -mcode-object-version=$version -cl-kernel-arg-info arguments.cl
    hsacc_ok inspect --emit=c arguments.hsaco
    cp "$STDOUT" args.h
    # A program that prints the offset and size of each field but the padding, and each struct's size.
    {
        printf '#include "args.h"\n#include <stdio.h>\nint main(void) {\n'
        sed -nE -e 's/^HSACC_CHECK\(offsetof\((\w+), (\w+)\).*/printf("%zu\\n%zu\\n", offsetof(\1, \2), sizeof((\1 *)0)->\2);/p' \
            -e 's/^HSACC_CHECK\((sizeof\(\w+\)).*/printf("%zu\\n", \1);/p' args.h
        echo '}'
    } >main.c
    llvm-readelf-15 --notes arguments.hsaco |
        awk '/ \.(offset|size):/ || (/\.kernarg_segment_size:/ && $NF > 0) { print $NF }' >expected
    for compiler in 'cc -std=gnu11' 'clang-15 -x c++ -std=c++17'; do
        $compiler -Wall -Wextra -Wpedantic -Werror main.c -o main
        ./main >actual
        expect_same actual expected
    done
done
expect_match args.h ' int8_t c;' ' uint64_t data;' ' float v\[4\];' ' uint32_t shared;' ' uint8_t pair\[16\];' \
    ' new_;' ' int8_t pad0;' ' uint16_t hidden_group_size_x;'

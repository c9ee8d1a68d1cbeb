#!/bin/bash
# --json lists what was written, and where it came from.
source "$(dirname "$0")/../containers.sh"

hip_clang 19 one -o 'a"b.o'
hsacc_ok extract --json 'a"b.o' -mcpu=gfx90a -o out/
expect_json --argjson size "$(wc -c <'out/a"b.gfx90a_xnack+.hsaco')" '.version == 1
    and (.objects[0].place | contains(".hip_fatbin"))
    and (.objects | map(del(.place))) == [{path: "out/a\"b.gfx90a_xnack+.hsaco", file: "a\"b.o", kind: "code object",
        entry: "hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+", target: "gfx90a:xnack+", size: $size}]'

#!/bin/bash
# Whichever prepared file is damaged, and however, it is made again.
source "$(dirname "$0")/../lib.sh"

use_empty_cache
fixture math.cl
printf '#include <hip/hip_runtime.h>\n__global__ void k(float *v) { assert(*v > 0); *v = sinf(*v); }\n' >k.hip
build() { hsacc_quiet -mcpu=gfx906 --no-cache -DNDEBUG --each math.cl k.hip -o "$1/"; }
build sound

# Keeps the size and the modification time.
zero_middle() {
    local size
    size=$(wc -c <"$1")
    touch -r "$1" time
    dd if=/dev/zero of="$1" oflag=seek_bytes seek=$((size / 2)) bs=$((size / 4)) count=1 conv=notrunc status=none
    touch -r time "$1"
}
cut_short() { truncate -s 30 "$1"; }

# damage HOW PATTERN...
damage() {
    local pattern files file
    for pattern in "${@:2}"; do
        mapfile -t files < <(find "$HSACC_CACHE_DIR" -type f -name "$pattern")
        ((${#files[@]} > 0)) || fail "the cache has no $pattern"
        for file in "${files[@]}"; do "$1" "$file"; done
    done
    build again
    for file in math k; do expect_same again/$file.hsaco sound/$file.hsaco; done
}
damage zero_middle '*.pch' '*.index'
damage zero_middle ocml.bc '*.survey'
damage zero_middle '*.probe' '*.identity'
damage cut_short '*.header' '*.seal'

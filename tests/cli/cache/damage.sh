#!/bin/bash
# labels: compile
# A damaged entry is rebuilt in its place.
source "$(dirname "$0")/../cache.sh"

kernel_after '#define VALUE 0x11111111' >k.cl
expect_miss '' 11111111 k.cl
entry=$(stored_results)
printf '\377' | dd of="$entry" bs=1 seek=$(($(wc -c <"$entry") - 2)) conv=notrunc status=none
expect_miss 'the stored result is damaged' 11111111 k.cl
for size in 1000 0; do
    truncate -s $size "$entry"
    expect_miss 'the stored result is damaged' 11111111 k.cl
done
expect_equal "$(stored_results)" "$entry"

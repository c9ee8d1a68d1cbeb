#!/bin/bash
# labels: compile
# Files that no depfile lists count too, and a job that writes a file of its own is not stored.
source "$(dirname "$0")/../cache.sh"

printf '.text\n.incbin "word.bin"\n' >k.s
printf 1111 >word.bin
expect_miss '' 31313131 k.s
printf 2222 | edit_in_secret word.bin
expect_miss "'.*word.bin' has changed" 32323232 k.s

echo 'SECTIONS { .text : { LONG(0x11111111) *(.text) } }' >script.ld
expect_miss '' 11111111 k.s -Wl,-T,script.ld
sed -i s/11111111/22222222/ script.ld
expect_miss "'script.ld' has changed" 22222222 k.s -Wl,-T,script.ld

for _ in 1 2; do
    hsacc_quiet -mcpu=gfx906 k.s -Wl,-Map=k.map
    rm k.map
done

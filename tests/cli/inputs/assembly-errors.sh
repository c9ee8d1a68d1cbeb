#!/bin/bash
# A mistake in assembly is reported at the user's file and line, with the metadata's key.
# labels: compile
source "$(dirname "$0")/../lib.sh"

mkdir src
printf '#define ONE 1\n\nv_mov_b33 v0, ONE\n' >'src/a b.h'
printf '/* two\n   lines */\n#include "a b.h"\ns_nop 0\ns_bad\n' >src/k.S
hsacc_fails -mcpu=gfx906 -c src/k.S
expect_stderr '^src/a b.h:3:[0-9]+: error' '^src/k.S:5:[0-9]+: error'
printf '\xef\xbb\xbfs_nop 0\ns_bad\n' >src/marked.s
hsacc_fails -mcpu=gfx906 -c src/marked.s
expect_stderr '^src/marked.s:2:[0-9]+: error'

fixture scale.cl
hsacc_quiet -mcpu=gfx906 -S scale.cl
# expect_explained EDIT PATTERN...
expect_explained() {
    local suffix
    for suffix in s S; do
        sed -E "$1" scale.s >bad.$suffix
        hsacc_fails -mcpu=gfx906 bad.$suffix
        expect_stderr "the metadata at bad.$suffix:[0-9]+: $2" "${@:3}"
    done
}
expect_explained '/\.vgpr_count/d' "a kernel lacks the key '.vgpr_count'"
expect_explained 's/\.value_kind/.valuekind/' "an argument lacks the key '.value_kind'" "'.valuekind' a misspelling"
expect_explained 's/global_buffer/global_bufer/' "'.value_kind' cannot be" "did you mean 'global_buffer'"
expect_explained 's/(\.sgpr_count:).*/\1 COUNT/' "'.sgpr_count' must be a whole number"
expect_stderr "bad.S:$(grep -n '\.sgpr_count:' scale.s | cut -d : -f 1): "

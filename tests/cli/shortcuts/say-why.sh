#!/bin/bash
# -v and 'toolchain check' say why a shortcut is not taken.
source "$(dirname "$0")/../lib.sh"

use_empty_cache
fixture scale.cl
hsacc_ok toolchain check --json
expect_json '.shortcuts_not_taken == [] and (.quirks | length) > 0'
hsacc_quiet -mcpu=gfx906 scale.cl -o cut.hsaco

# As the first compile leaves it when a library has a form that hsacc does not know.
index=$(echo "$HSACC_CACHE_DIR"/toolchains/*/ocml.index)
rm "$index"
printf '\x0c\0\0\0\0\0\0\0an odd block' >part
{ sha256sum <part | head -c 64 && printf '\0' && cat part; } >"${index%.*}.refusal"
hsacc_ok -mcpu=gfx906 scale.cl --no-cache -v
expect_stderr 'not taken: ocml.bc is not cut down: an odd block'
expect_same scale.hsaco cut.hsaco
hsacc_ok toolchain check
expect_stdout 'no shortcut +ocml.bc is not cut down: an odd block'

hsacc_ok -mcpu=gfx906 scale.cl -v -Wp,-DX
expect_stderr "not taken: '-Wp,-DX' is not known to allow it"
expect_no_match "$STDERR" '\.cut\.bc'

#!/bin/bash
# labels: compile
# A write that runs out of room gives a warning, and leaves nothing in the cache.
source "$(dirname "$0")/../cache.sh"

# The limit on file sizes lets the output through, but not an entry that also holds all these warnings.
{ seq -f '#warning number %g' 2000 && echo 'int x;'; } >k.cl
hsacc_ok -mcpu=gfx906 -E k.cl -o expected.i
hsacc_quiet cache clear
(ulimit -f 64 && "$HSACC" -mcpu=gfx906 -E k.cl -o k.i) 2>&1 | cat >messages
expect_count messages 1 'warning: results are not cached: .*File too large'
expect_same k.i expected.i
[[ -z $(find "$HSACC_CACHE_DIR" -name '*.result' -o -name '.hsacc-*') ]] || fail "a file was left"

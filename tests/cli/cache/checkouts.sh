#!/bin/bash
# labels: compile
# A hit in another checkout starts no worker, and gives its messages and depfile in its own spelling.
source "$(dirname "$0")/../cache.sh"

mkdir -p one/src
kernel_after '#include "v.h"' >one/src/k.cl
{ define_value 11111111 && echo '#warning careful'; } >one/src/v.h
cp -r one two
expect_miss '' 11111111 one/src/k.cl
hsacc_ok --no-cache -mcpu=gfx906 two/src/k.cl -MD
mv k.d expected.d
cp "$STDERR" expected.log

# A worker cannot start without a temporary folder.
TMPDIR=$PWD/missing hsacc_ok -mcpu=gfx906 two/src/k.cl -MD
expect_stderr '^two/src/v.h:2:2: warning: careful'
expect_same "$STDERR" expected.log
expect_same k.d expected.d
expect_same k.hsaco out.hsaco
TMPDIR=$PWD/missing hsacc_fails --no-cache -mcpu=gfx906 two/src/k.cl

define_value 22222222 >two/src/v.h
expect_miss "'v.h' has changed" 22222222 two/src/k.cl
expect_hit 11111111 one/src/k.cl

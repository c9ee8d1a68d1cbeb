#!/bin/bash
# The file is found above the sources, its paths are its own, and the command line wins.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/projects.sh"

mkdir -p project/{src,include} other
echo '#define VALUE 0x1234abcd' >project/include/value.h
echo '#define VALUE 0x55aa1177' >other/value.h
cat >project/src/k.cl <<'END'
#include "value.h"
constant char name[] = __FILE__;
kernel void k(global int *out, int i) { out[0] = VALUE; out[1] = EXTRA; out[2] = name[i]; }
END
hsacc_quiet toolchain pin project -mcpu=gfx906 -mcode-object-version=5 -Iproject/include -DEXTRA=0x600dcafe -Werror
expect_equal "$(jq -c .flags project/toolchain.json)" '["-DEXTRA=0x600dcafe","-I","include","-Werror"]'

hsacc_quiet project/src/k.cl -MMD
expect_hsaco k.hsaco gfx906 k
expect_constant k.hsaco 1234abcd
expect_match k.hsaco 'src/k\.cl'
expect_no_match k.hsaco project/
expect_match k.d ' project/toolchain\.json' ' project/include/value\.h'
(cd project/src && hsacc_quiet k.cl -MMD -o ../../inside.hsaco)
expect_same k.hsaco inside.hsaco
expect_match inside.d ' \.\./toolchain\.json' ' \.\./include/value\.h'

hsacc_quiet project/src/k.cl -mcpu=gfx900 -mcode-object-version=4 -Iother -DEXTRA=0x7e57ab1e
expect_hsaco k.hsaco gfx900 k
expect_equal "$(code_object_version k.hsaco)" 4
expect_constant k.hsaco 55aa1177
expect_constant k.hsaco 7e57ab1e

cd project/src
echo '#define VALUE 0x0badf00d' >value.h
hsacc_quiet -x cl - <k.cl
expect_constant a.hsaco 0badf00d

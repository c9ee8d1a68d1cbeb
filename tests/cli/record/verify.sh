#!/bin/bash
# verify says "identical", or names what changed.
# labels: compile
source "$(dirname "$0")/../lib.sh"

expect_change() {
    run "$HSACC" verify "$1"
    expect_status 1
    expect_stdout differs "$2"
}

mkdir -p project/{src,first,second,out}
cd project
echo '#define N 3' >second/n.h
printf '#include "n.h"\nkernel void k(global int *out) { *out = N; }\n' >src/k.cl
hsacc_quiet -mcpu=gfx906 -g -Ifirst -Isecond src/k.cl -o out/k.hsaco
hsacc_quiet -mcpu=gfx906,gfx1030 --offload-compress -Isecond src/k.cl -o out/k.hipfb
hsacc_ok verify out/k.hipfb
expect_count "$STDOUT" 2 ': identical$'
cd ..
hsacc_error 2 verify project/out/k.hsaco
expect_stderr "cannot find 'k.cl'" '--root'
hsacc_ok verify project/out/k.hsaco --root=project/src --json
expect_json '.version == 1 and .identical and .objects[0].target == "gfx906"'
cd project

cp out/k.hsaco altered.hsaco
printf X | dd of=altered.hsaco bs=1 seek=15 conv=notrunc status=none
expect_change altered.hsaco 'altered'
sed -E 's/("name":"comgr","sha256":")[0-9a-f]{8}/\100000000/' out/k.hsaco >other.hsaco
expect_change other.hsaco 'comgr was .*SHA-256 00000000'

cp second/n.h first/
expect_change out/k.hsaco 'first/n.h is now used'
rm first/n.h
echo '#define N 4' >second/n.h
expect_change out/k.hsaco 'second/n.h has changed'
expect_no_match "$STDOUT" 'k\.cl'

#!/bin/bash
# The record names the toolchain, flags and files, and nothing of the machine.
# labels: compile
source "$(dirname "$0")/../lib.sh"

mkdir src include
echo '#define N 3' >include/n.h
printf '#include "n.h"\nkernel void k(global int *out) { *out = N; }\n' >src/k.cl
hsacc_quiet -mcpu=gfx906 -mcode-object-version=4 -O1 -Wall -O2 "-I$PWD/include" -I/opt/private -DA=1 "$PWD/src/k.cl"
section k.hsaco .hsacc.record >"$STDOUT"
expect_json '.version == 1 and .epoch == null and .toolchain[0].name == "comgr"'
expect_json '.flags | join(" ") == "-mcpu=gfx906 -mcode-object-version=4 -DA=1 -I ../include -I <outside-1> -O2"'
expect_json ".inputs == [{name: \"k.cl\", language: \"cl\", sha256: \"$(sha256sum <src/k.cl | cut -c 1-64)\"}]"
expect_json ".headers == [{name: \"../include/n.h\", sha256: \"$(sha256sum <include/n.h | cut -c 1-64)\"}]"
expect_no_match k.hsaco "$SANDBOX" /opt/private
hsacc_error 2 verify k.hsaco
expect_stderr '--outside'
hsacc_ok verify k.hsaco --outside=/opt/private

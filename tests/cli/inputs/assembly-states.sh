#!/bin/bash
# Assembly is built for the code object version that it states, and gets the flag for its target.
# labels: compile
source "$(dirname "$0")/../lib.sh"

for version in 4 5; do
    printf '.amdhsa_code_object_version %s\nk:\n  s_endpgm\n' $version >k.s
    hsacc_quiet -mcpu=gfx906 k.s
    expect_equal "$(code_object_version k.hsaco)" $version
    hsacc_ok inspect k.hsaco
    expect_stdout "-mcode-object-version=$version"
    hsacc_ok verify k.hsaco
    hsacc_fails -mcpu=gfx906 k.s -mcode-object-version=$((9 - version))
    expect_stderr "give -mcode-object-version=$version"
done
echo s_endpgm >other.s
hsacc_quiet -mcpu=gfx906 -mcode-object-version=4 -c other.s
hsacc_fails -mcpu=gfx906 k.s other.o
expect_stderr "'k.s' is code object v5, but 'other.o' is v4" 'give -mcode-object-version='

printf '.amdgcn_target "amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-"\nk:\n  s_endpgm\n' >k.s
hsacc_fails -mcpu=gfx90a k.s
expect_stderr 'give -mcpu=gfx90a:sramecc\+:xnack-$'
hsacc_quiet -mcpu=gfx90a:sramecc+:xnack- k.s

#!/bin/bash
# An entry's name never reaches a file name, and entries with one target do not overwrite each other.
source "$(dirname "$0")/../containers.sh"

code_object gfx906 first
code_object gfx906 second -g
code_object gfx906 bitcode -c -emit-llvm
raw_bundle hipv4-amdgcn-amd-amdhsa--gfx906/../../../up first "hipv4-amdgcn-amd-amdhsa--$PWD/absolute" second \
    hip-amdgcn-amd-amdhsa--../../up bitcode >k.hipfb
hsacc_ok extract k.hipfb -o a/b/out
expect_files first second bitcode k.hipfb a/b/out/k.{gfx906.hsaco,gfx906.2.hsaco,unknown.bc}
expect_same first a/b/out/k.gfx906.hsaco
expect_same second a/b/out/k.gfx906.2.hsaco

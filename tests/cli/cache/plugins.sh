#!/bin/bash
# A plugin counts as an input, and one that the dynamic linker has to search for is not cached.
source "$(dirname "$0")/../cache.sh"

need cc
define_value 11111111 >v.h
kernel_after '#include "v.h"' >k.cl
echo 'int first;' | cc -shared -fPIC -x c - -o plugin.so
expect_miss '' 11111111 k.cl -fplugin=./plugin.so -MMD
expect_rebuild out.d out.hsaco plugin.so
echo 'int second;' | cc -shared -fPIC -x c - -o plugin.so
expect_miss "'plugin.so' has changed" 11111111 k.cl -fplugin=./plugin.so

LD_LIBRARY_PATH=$PWD hsacc_ok -mcpu=gfx906 -v k.cl -fplugin=plugin.so
expect_stderr 'nothing stored .*cannot be watched'

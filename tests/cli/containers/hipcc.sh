#!/bin/bash
# What hipcc writes: a --genco bundle and a program.
source "$(dirname "$0")/../containers.sh"

need hipcc ld.lld-15
fixture saxpy.hip
hip() { HIP_PLATFORM=amd TMPDIR=$PWD hipcc -B/usr/lib/llvm-15/bin --offload-arch=gfx906 saxpy.hip "$@"; }
hip --genco -o saxpy.co
echo 'int main() { return 0; }' >>saxpy.hip
hip -o program
expect_objects saxpy.co 'gfx906 saxpy'
expect_objects program 'gfx906 saxpy'
section program .hip_fatbin >fatbin
expect_like_bundler 15 saxpy.co saxpy.co
expect_like_bundler 15 fatbin program

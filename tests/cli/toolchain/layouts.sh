#!/bin/bash
# AMD's wheels, TheRock's archive and Spack's prefixes are found and build HIP. The layouts are those of TheRock's
# packaging and of Spack's recipes, filled with the system's files.
source "$(dirname "$0")/../lib.sh"

! compgen -G '/opt/rocm*' >/dev/null || skip "a ROCm under /opt would come first"
use_llvm_15
fixture saxpy.hip
hsacc_quiet -mcpu=gfx906 saxpy.hip -o system.hsaco
comgr=$(toolchain_field library)
clang_headers=$("$HSACC" toolchain check --json | jq -r .clang_headers)/include
unset HSACC_TOOLCHAIN ROCM_PATH CONDA_PREFIX LLVM_PATH CMAKE_PREFIX_PATH

add_comgr() { mkdir -p "$1/lib" && cp "$comgr" "$1/lib/libamd_comgr.so.2"; }
add_llvm() { mkdir -p "$1/lib/clang/15" && ln -s "$clang_headers" "$1/lib/clang/15/include"; }
add_hip() { mkdir -p "$1/include" && ln -s /usr/include/hip "$1/include/hip"; }
add_rocm() { add_comgr "$1" && add_llvm "$1/lib/llvm" && add_hip "$1"; }
add_hipcc() { mkdir -p "$1/bin" && touch "$1/bin/hipcc"; }

# expect_found NAME HIP_PREFIX [FLAG]
expect_found() {
    hsacc_ok -v -mcpu=gfx906 saxpy.hip -MD "${@:3}"
    expect_stderr "using toolchain '$1'"
    expect_same_code saxpy.hsaco system.hsaco
    expect_match saxpy.d "$PWD/$2/include/hip/hip_runtime\.h"
}

site=venv/lib/python3.12/site-packages
add_rocm $site/_rocm_sdk_core
add_hipcc venv
VIRTUAL_ENV=$PWD/venv expect_found python $site/_rocm_sdk_core
CONDA_PREFIX=$PWD/venv expect_found python $site/_rocm_sdk_core
PATH=$PWD/venv/bin:$PATH expect_found python $site/_rocm_sdk_core
expect_found ./venv $site/_rocm_sdk_core --toolchain=./venv
add_rocm $site/_rocm_sdk_devel
VIRTUAL_ENV=$PWD/venv expect_found python $site/_rocm_sdk_devel

add_rocm therock
add_hipcc therock
PATH=$PWD/therock/bin:$PATH expect_found path therock
ROCM_HOME=$PWD/therock expect_found rocm-home therock

hip=spack/linux-zen3/gcc-12/hip-7.0.2-hhhh llvm=spack/linux-zen3/gcc-12/llvm-amdgpu-7.0.2-llll
other=spack/linux-zen3/clang-20/comgr-7.0.2-cccc
add_hip $hip
add_llvm $llvm
add_comgr $other
mkdir {$hip,$llvm,$other}/.spack
ROCM_PATH=$PWD/$hip COMGR_PATH=$PWD/$other LLVM_PATH=$PWD/$llvm expect_found spack $hip
CMAKE_PREFIX_PATH=$PWD/therock:$PWD/$llvm:$PWD/$hip:$PWD/$other expect_found spack $hip
echo '{"spec": {"_meta": {"version": 4}, "nodes": [{"name": "hip", "hash": "hhhh"}, {"name": "comgr", "hash": "cccc"},
    {"name": "llvm-amdgpu", "hash": "llll"}]}}' >$hip/.spack/spec.json
expect_found "$hip" $hip --toolchain=$hip

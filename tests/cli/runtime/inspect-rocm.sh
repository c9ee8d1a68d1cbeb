#!/bin/bash
# inspect --runtime says what a ROCm release cannot load.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
need clang-offload-bundler-15 clang-offload-bundler-22
fixture scale.cl
loads() { hsacc_ok inspect "--runtime=$1" "$2"; }
refused() {
    run "$HSACC" inspect "--runtime=$1" "$2"
    expect_status 1
    cat "$STDOUT" "$STDERR" >said
    expect_match said "$3"
}
bundle() { "clang-offload-bundler-$1" -type=o "-targets=host-x86_64-unknown-linux-gnu-,$2" -input=/dev/null -input=v5.hsaco "${@:3}"; }

clang_15 -mcpu=gfx906 -mcode-object-version=5 scale.cl -o v5.hsaco
loads rocm-5.2 v5.hsaco
refused rocm-5.1 v5.hsaco 'v5 needs ROCm 5.2: rebuild with -mcode-object-version=4'
refused mgpusim v5.hsaco 'does not simulate gfx906'

clang_15 -mcpu=gfx803 -c scale.cl -o scale.o
refused rocm-6.0 scale.o relocatable
refused mgpusim scale.o 'v2, not v4'
clang_15 -mcpu=gfx906 -c -emit-llvm scale.cl -o scale.bc
refused rocm-6.0 scale.bc 'bitcode, not machine code'

echo 'extern constant int outside; kernel void k(global int *a) { *a = outside; }' >needy.cl
hsacc_ok -mcpu=gfx906 --runtime=rocm-6.0 --allow-undefined needy.cl
refused rocm-6.0 needy.hsaco "'outside' is undefined"

bundle 22 hipv4-amdgcn-amd-amdhsa--gfx906 -compress -output=v3.hipfb
COMPRESSED_BUNDLE_FORMAT_VERSION=2 bundle 22 hipv4-amdgcn-amd-amdhsa--gfx906 -compress -output=v2.hipfb
loads rocm-6.2 v2.hipfb
refused rocm-6.1 v2.hipfb 'compressed bundles need ROCm 6.2'
refused rocm-6.3 v3.hipfb 'version 3 of compressed bundles'

bundle 15 hip-amdgcn-amd-amdhsa-gfx906 -output=one-dash.hipfb
loads rocm-5.7 one-dash.hipfb
refused rocm-6.0 one-dash.hipfb 'only when it is spelled'
bundle 15 hipv4-amdgcn-amd-amdhsa--gfx906 -output=old-triple.hipfb
LC_ALL=C sed s/hipv4-amdgcn/hipv4-amdgpu/ old-triple.hipfb >new-triple.hipfb
loads rocm-6.0 old-triple.hipfb
refused rocm-6.0 new-triple.hipfb 'only when it is spelled'
bundle 22 hipv4-amdgcn-amd-amdhsa--gfx908 -output=mislabelled.hipfb
refused rocm-6.0 mislabelled.hipfb 'another target'

#!/usr/bin/env bash
# seeds.sh HSACC FOLDER: makes FOLDER/NAME/ for each fuzz target, from the project's own files.
set -euo pipefail
export LC_ALL=C

hsacc=$(realpath "$1")
root=$(realpath "$(dirname "$0")/../..")
here=$root/tests/fuzz
data=$root/tests/cli/data
mkdir -p "$2"
cd "$2"
for name in work $(basename -s .c "$here"/targets/*.c); do
    rm -rf "$name"
    mkdir "$name"
done
export HSACC_CACHE_DIR=$PWD/cache

# part TARGET NUMBER NAME: standard input becomes a seed for one of a target's parsers.
part() { { printf %s "$2" && cat; } >"$1/$3"; }

seed_code_objects() {
    local version
    for version in 2 3 4 5; do
        "$hsacc" -mcpu=gfx906 "-mcode-object-version=$version" "$data/add_one.cl" -o "code_object/v$version"
    done
    "$hsacc" -mcpu=gfx1030 -c "$data/add_one.cl" -o code_object/relocatable
    "$hsacc" -mcpu=gfx90a "$data/launch.cl" -o code_object/printing
    "$hsacc" -mcpu=gfx906 "$data/addresses.s" -o code_object/addresses
    "$hsacc" -mcpu=gfx906 -c "$data/addresses.s" -o code_object/relocations
}

seed_containers() {
    "$hsacc" bundle code_object/v4 -o bundle/plain
    "$hsacc" bundle --offload-compress code_object/v4 -o bundle/compressed
    printf '__CLANG_OFFLOAD_BUNDLE__\1\0\0\0\0\0\0\0\x5f\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\x27\0\0\0\0\0\0\0%sBC\xc0\xde' \
        hipv4-amdgcn-amd-amdhsa--gfx906:xnack+- >bundle/small
    cp bundle/* code_object/v4 container/
    clang-offload-packager-19 -o container/offload --image=file=code_object/v4,triple=amdgcn-amd-amdhsa,arch=gfx906
    as /dev/null -o work/empty.o
    objcopy --add-section .hip_fatbin=bundle/compressed work/empty.o container/host.o
    objcopy --add-section .llvm.offloading=container/offload work/empty.o container/host-with-an-offload-binary.o
    ar rcD container/archive container/*.o bundle/small
    llvm-ar-15 rcD --format=bsd container/bsd-archive container/host.o
}

seed_texts() {
    local file
    printf '%s\n' gfx906 'GFX90A:sramecc+:xnack-' 'fiji; gfx11-generic, spirv64' amdgcn-amd-amdhsa--gfx942:xnack+ \
        hipv4-amdgcn-amd-amdhsa--gfx1030 hip-spirv64-amd-amdhsa--amdgcnspirv MI100 gfx1399 rocm-6.3 |
        awk '{ printf "%s", $0 >("target_id/" NR) }'
    for file in "$root"/kernels/{gemm,gemm_batched,scan}.cl "$root"/tests/sim/literal/{modes,groups}.cl; do
        sed -n '/^\/\*!/,/!\*\//{ s/ file [^ ]*/ repeat 1/; s/\[[0-9]\{3,\}\]/[64]/; p }' "$file" >"description/${file##*/}"
    done
    cp "$here/every_key.program_test" description/
    find "$root/kernels/data" -name '*.npy' -size -3k -exec cp -t npy {} +
    printf "\x93NUMPY\2\0\x3a\0\0\0{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }aabbccddeeff" >npy/fortran
}

# One line for each opcode and set of modifiers.
seed_instructions() {
    "$hsacc" -mcpu=gfx90a --no-lint "$root/tests/sim/matrix/mfma.cl" -o work/matrix.hsaco
    "$hsacc" -mcpu=gfx1030 "$root/kernels/softmax.cl" -o work/softmax.hsaco
    "$hsacc" -mcpu=gfx803 "$root/kernels/histogram.cl" -o work/histogram.hsaco
    for file in work/*.hsaco code_object/printing; do "$hsacc" disasm "$file"; done |
        sed -n 's/ *;.*//; s/^  [0-9a-f]\{6\}  //p' | cat - "$here/instructions.txt" |
        awk '!seen[$1 NF]++ { file = "instruction/" NR; printf "%s", $0 >file; close(file) }'
}

# listed NAME ARGUMENT...: a code object, and its instructions with their numbers of words.
listed() {
    "$hsacc" -w "${@:2}" -o "work/$1"
    "$hsacc" disasm --json "work/$1" |
        jq -r '"", "LISTING", (.objects[].functions[].instructions[] | "\(.bytes | length / 8)\(.text)")' | cat "work/$1" - >"lint/$1"
}

seed_lint() {
    listed faulty -mcpu=gfx90a -g "$data/faulty.s"
    listed relocatable -mcpu=gfx90a -c "$data/faulty.s"
    listed branches -mcpu=gfx1030 -O1 "$data/branches.cl"
}

seed_spirv() {
    local name
    spirv-as --target-env spv1.0 "$data/scaled.spvasm" -o spirv/scaled
    for name in add_one branches; do "$hsacc" -mcpu=spirv64 "$data/$name.cl" -o "spirv/$name"; done
}

# translated NAME FLAG...: a source's way through SPIR-V, up to the text that is retargeted.
translated() {
    "$hsacc" -mcpu=spirv64 "${@:2}" -o "work/$1.spv"
    llvm-spirv-15 -r --spirv-target-env=CL2.0 "work/$1.spv" -o - | llvm-dis-15 -opaque-pointers >"work/$1.ll"
}

# The first byte of a retargeter's seed holds three settings.
seed_ir_texts() {
    local number
    for number in 1 2 3 4 5; do
        translated "rewritten-$number" -cl-std=CL2.0 "-DSEED=$number" "$here/rewritten.cl"
        part retarget 5 "rewritten-$number" <"work/rewritten-$number.ll"
    done
    translated branches -O0 "$data/branches.cl"
    part retarget 0 branches <work/branches.ll
    sed '/extractelement/ s/, i32 %/, i64 %/' work/rewritten-1.ll | part retarget 0 wide-dimension
    sed '/insertelement/ s/, i32 2$/, i32 1/' work/rewritten-1.ll | part retarget 0 refused-dimension
    part retarget 2 flat-is-default <work/rewritten-4.ll
    "$hsacc" -mcpu=gfx906 -S -emit-llvm -g -O1 "$data/addresses.hip" -o split/debug
    "$hsacc" -mcpu=gfx906 -S -emit-llvm -O1 "$data/shared_state.hip" -o split/shared
    "$hsacc" -mcpu=gfx906 -S -emit-llvm -O0 "$data/branches.cl" -o split/branches
    printf '%s\n' 'target triple = ""' '!list = !{ comdat }' >split/nothing-named
    part retarget 0 pointers <"$here/pointers.ll"
    part retarget_amdgcn 0 group-size <"$here/amdgcn.ll"
    sed 's/i64 12$/i64 0/' "$here/amdgcn.ll" | part retarget_amdgcn 7 block-count
    clang-15 -target amdgcn-amd-amdhsa -nogpulib -cl-std=CL2.0 -DSEED=3 -Xclang -opaque-pointers \
        -Xclang -disable-llvm-passes -S -emit-llvm -o - -x cl - <"$here/rewritten.cl" >opencl_printf/strings
}

# Bitcode is followed by its text, or by room for the bits to flip in its index.
seed_libraries() {
    local name
    llvm-as-15 -opaque-pointers -preserve-bc-uselistorder=false <"$here/library.ll" >work/symbols.bc
    "$hsacc" -mcpu=gfx906 -nogpulib -c -emit-llvm "$data/helper.cl" -o work/helper.bc
    "$hsacc" -mcpu=gfx906 -c -emit-llvm "$data/add_one.cl" -o work/kernel.bc
    for name in symbols helper kernel; do
        llvm-dis-15 <"work/$name.bc" | cat "work/$name.bc" - >"bitcode_library/$name"
    done
    for name in symbols helper; do head -c 1600 /dev/zero | cat "work/$name.bc" - >"bitcode_index/$name"; done
}

seed_settings() {
    part settings 0 flags <<<"-mcpu=gfx906,gfx90a -O2 -DA='b c' -I \"d e\" f\\ g.cl -x hip h -MD -MF i -Xclang -j -o k"
    part settings 1 depfile <<<$'a.o: b\\ c.h d$$.h \\\n  e\\#.h'
    part settings 2 manifest <"$data/manifest-v1.json"
    part settings 3 toolchain <"$data/toolchain-v1.json"
}

seed_stored() {
    cp "$data/add_one.cl" work/
    echo '{"version": 1, "targets": ["gfx906"], "kernels": [{"name": "a", "sources": ["add_one.cl"]}]}' >work/hsacc.json
    "$hsacc" build work/hsacc.json -o work/out >/dev/null
    printf 'r%013d%064d%s\0m%s\0' 0 0 a.h b.h | part stored 0 facts
    part stored 1 entry <"$(grep -rlaF add_one.kd cache/results-* | sort | sed -n 1p)"
    cat work/out/.hsacc/*.journal | part stored 2 journal
    printf '1:3:4:16:4:%%-+8.3d %%v4hlf %%s%%%%\\n\0\1\0\0\0%023d\0' 7 | part stored 3 printf
}

seed_code_objects
seed_containers
seed_texts
seed_instructions
seed_lint
seed_spirv
seed_ir_texts
seed_libraries
seed_settings
seed_stored

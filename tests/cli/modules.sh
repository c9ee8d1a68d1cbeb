# shellcheck shell=bash
# SPIR-V modules from tools other than hsacc.

# assemble FILE [SED-ARGUMENT...]: data/scaled.spvasm after these edits. Its kernel stores 42.
assemble() {
    need spirv-as
    sed -e '' "${@:2}" "$CLI_DIR/data/scaled.spvasm" | spirv-as --target-env spv1.0 -o "$1" -
}

# Its kernel calls a function that nothing defines.
assemble_unlinkable() {
    assemble "$1" -e '/Capability Kernel/a OpCapability Linkage' \
        -e '/SpecId 6/a OpDecorate %absent LinkageAttributes "absent_function" Import' \
        -e '/^%whole/a %nullary = OpTypeFunction %int\n%absent = OpFunction %int None %nullary\nOpFunctionEnd' \
        -e 's/OpIMul.*/OpFunctionCall %int %absent/'
}

# amdgcn_module FILE [VALUE]: the AMDGCN flavour, from clang. Its kernel scaled(int *) stores VALUE, or 43.
amdgcn_module() {
    need clang-22
    echo "__attribute__((global)) void scaled(int *out) { *out = ${2:-43 + __builtin_amdgcn_workitem_id_x()}; }" |
        clang-22 -x hip --offload-arch=amdgcnspirv -use-spirv-backend --cuda-device-only --no-gpu-bundle-output \
            -nogpulib -nogpuinc -fuse-cuid=none -c - -o "$1"
}

# mixed_bundle FILE: gfx906 code that stores 906, with the module that stores 42.
mixed_bundle() {
    echo 'kernel void scaled(global int *out) { *out = 906; }' >native.cl
    hsacc_quiet -mcpu=gfx906 native.cl
    assemble portable.spv
    hsacc_quiet bundle native.hsaco portable.spv -o "$1"
}

# describe_test FILE VALUE prints a test that the kernel in FILE stores VALUE.
describe_test() {
    printf '%s\n' '[config]' "program_binary_file: $1" 'kernel_name: scaled' 'dimensions: 1' 'global_size: 1 0 0' \
        '[test]' "arg_out: 0 buffer int[1] $2"
}

# shellcheck disable=SC2034
ONE_ITEM=(--global 1 --arg 'out:out.bin:int[1]')

expect_stored() {
    expect_equal "$(number_at out.bin 0 4)" "$1"
    rm out.bin
}

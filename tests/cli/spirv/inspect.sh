#!/bin/bash
# inspect lists what a module declares.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/modules.sh"

assemble k.spv
hsacc_ok inspect k.spv
expect_stdout '^k.spv: spirv64, SPIR-V' 'flavour +OpenCL' 'version +1\.0' 'needs +Addresses, Kernel, Float64$' \
    'constant +3: i32 FACTOR = 6$' 'constant +4: i1 = true$' '^  kernel scaled$'
hsacc_ok inspect k.spv --json
expect_json '.objects[0].spirv | .flavour == "OpenCL" and .version == "1.0" and .kernels[0].name == "scaled" and
    [.constants[] | [.id, .name, .type, .default]] ==
    [[3, "FACTOR", "i32", "6"], [4, null, "i1", "true"], [5, null, "f32", "0.5"], [6, null, "f64", "-2.25"]]'

amdgcn_module hip.spv
hsacc_ok inspect hip.spv
expect_stdout '^hip.spv: amdgcnspirv' 'flavour +AMDGCN' 'kernel scaled\(int ?\*\)' 'symbol +_Z6scaledPi'

assemble pipes.spv -e '/Capability Kernel/a OpCapability Pipes'
run "$HSACC" inspect --for=gfx906 pipes.spv
expect_status 1
expect_stdout 'refused for gfx906: unsupported SPIR-V capability: Pipes'
head -c -4 k.spv >short.spv
hsacc_fails inspect short.spv
expect_stderr 'invalid SPIR-V module'

#!/bin/bash
# Each kind of module that cannot be compiled has its own error and next step.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/modules.sh"

# expect_refusal FILE CAUSE NEXT-STEP
expect_refusal() {
    hsacc_fails -mcpu=gfx906 "$1" -o out.hsaco
    expect_stderr "$1.*$2" "$3"
    expect_absent out.hsaco
}

assemble shader.spv -e 's/Capability Kernel/Capability Shader/; s/Physical64 OpenCL/Logical GLSL450/' \
    -e 's/EntryPoint Kernel/EntryPoint GLCompute/'
expect_refusal shader.spv 'Vulkan or OpenGL shader' 'Vulkan driver'
assemble narrow.spv -e s/Physical64/Physical32/
expect_refusal narrow.spv '32-bit addressing' spir64
assemble pipes.spv -e '/Capability Kernel/a OpCapability Pipes\nOpCapability DeviceEnqueue'
expect_refusal pipes.spv 'unsupported SPIR-V capabilities: Pipes, DeviceEnqueue' 'without the features'

assemble good.spv
head -c -4 good.spv >short.spv
expect_refusal short.spv 'invalid SPIR-V module' spirv-val
{ head -c 5 good.spv && printf '\011' && tail -c +7 good.spv; } >new.spv
expect_refusal new.spv 'SPIR-V 1\.9 is too new' spirv-max-version

#!/bin/bash
# Without PCIe atomics, a kernel that would call the host is refused with the way out. Others run.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

fixture launch.cl
on_gpus_with --no-pcie-atomics 0 devices --json
expect_json '.gpus[0].pcie_atomics == false'
on_gpus gfx906 0 devices --json
expect_json '.gpus[0].pcie_atomics'
on_gpus_with --no-pcie-atomics 0 run launch.cl --device=gpu --kernel say --global 1 --arg 7
expect_equal "$(cat "$STDOUT")" 'n is 7'

printf '#include <hip/hip_runtime.h>\n__global__ void say() { printf("%%s\\n", "word"); }\n' >k.hip
on_gpus_with --no-pcie-atomics 1 run k.hip --device=gpu --global 1
expect_stderr 'needs PCIe atomics' -mprintf-kind=buffered
if (($(llvm_major) >= 17)); then
    on_gpus_with --no-pcie-atomics 0 run k.hip -mprintf-kind=buffered --device=gpu --global 1
    expect_equal "$(cat "$STDOUT")" word
fi

#!/bin/bash
# A target or flag that the runtime rules out is wrong usage, and the error says why.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
conflict() {
    hsacc_misuse scale.cl "${@:2}"
    expect_stderr "$1"
}
conflict 'rocm-MAJOR.MINOR' -mcpu=gfx906 --runtime=rocm
conflict "unknown runtime 'rocm-5.2x'" -mcpu=gfx906 --runtime=rocm-5.2x
conflict 'from rocm-4.0 on' -mcpu=gfx906 --runtime=rocm-3.10
conflict 'v4 or older, not v5' -mcpu=gfx906 --runtime=rocm-5.1 -mcode-object-version=5
conflict 'compressed bundles need ROCm 6.2' -mcpu=gfx906 --runtime=rocm-6.1 --offload-compress
conflict 'gfx11-generic need ROCm 6.4' -mcpu=gfx11-generic --runtime=rocm-6.3
conflict 'does not know gfx90a: use ROCm 4.3' -mcpu=gfx906,gfx90a --runtime=rocm-4.2
conflict 'does not know gfx950' -mcpu=gfx950 --runtime=rocm-6.3
conflict 'build for gfx803 or gfx942' -mcpu=gfx906 --runtime=mgpusim
conflict 'v2, not v4' -mcpu=gfx803 --runtime=mgpusim -mcode-object-version=4
conflict 'linked: leave out -c' -mcpu=gfx803 --runtime=mgpusim -c
conflict 'unlinked, but -fgpu-rdc' -mcpu=gfx942 --runtime=mgpusim -fgpu-rdc
conflict 'only a bare code object' -mcpu=gfx803 --runtime=mgpusim -o k.hipfb
expect_files scale.cl

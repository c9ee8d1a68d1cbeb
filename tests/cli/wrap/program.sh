#!/bin/bash
# A program whose kernels share variables, LDS, function pointers and printf runs as hipcc's does.
source "$(dirname "$0")/../wrapping.sh"

fixture shared_state.hip
"${HIPCC[@]}" -c --offload-arch=gfx906 shared_state.hip -o real.o
expect_shared_state real.o
for flags in -O3 -O0 '-O2 -g' -fgpu-rdc; do
    read -ra flags <<<"$flags"
    wrapped -c --offload-arch=gfx906 "${flags[@]}" shared_state.hip -o wrapped.o
    expect_shared_state wrapped.o "${flags[@]}"
done

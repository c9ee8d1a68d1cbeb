#!/bin/bash
# Host code and standard headers compile where the toolchain has HIP's headers; elsewhere the error says that
# it has none.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >app.hip <<'EOF'
#include <hip/hip_runtime.h>
#include <cstdio>
#include <vector>

__global__ void fill(int *out) { out[threadIdx.x] = 0x5eed1234; }

int main() {
    std::vector<int> host(64);
    int *device;
    if (hipMalloc(&device, host.size() * sizeof(int)) != hipSuccess)
        return std::puts("no memory");
    fill<<<1, 64>>>(device);
}
EOF
if has_hip_headers; then
    hsacc_quiet -mcpu=gfx906 app.hip
    expect_hsaco app.hsaco gfx906 _Z4fillPi
    expect_constant app.hsaco 5eed1234
    run readelf -sW app.hsaco
    expect_no_match "$STDOUT" ' main$'
else
    hsacc_fails -mcpu=gfx906 app.hip
    expect_stderr 'note:.*hiprtc'
fi

#!/bin/bash
# Spills break their limit, and a dynamic stack breaks any limit on scratch.
source "$(dirname "$0")/../lib.sh"

cat >deep.hip <<'END'
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
extern "C" __global__ void deep(int *p) { *p = fibonacci(*p); }
END
cat >tight.cl <<'END'
__kernel __attribute__((amdgpu_num_vgpr(24))) void tight(volatile __global int16 *p) {
    p += get_global_id(0);
    int16 a = p[0], b = p[1], c = p[2];
    p[0] = c, p[1] = a, p[2] = b;
}
END
jq -n '{version: 1, targets: ["gfx906"], kernels: [
    {name: "deep", sources: ["deep.hip"], flags: ["-mcode-object-version=5"], budget: {max_scratch: 1000000}},
    {name: "tight", sources: ["tight.cl"], budget: {max_spills: 0}}]}' >hsacc.json
hsacc_fails build
expect_stderr 'deep .* plus a dynamic stack, and max_scratch is 1000000' 'tight .* spills [1-9][0-9]*, and max_spills is 0'

#!/bin/bash
# A split file exports what an unsplit one does, also what no kernel names.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.hip <<'END'
__device__ int version = 42;
__constant__ float unread[3] = {1, 2, 3};
__attribute__((used)) static __device__ int kept;
template <class T> __device__ T typed;
static __device__ int own;
int *host(bool which) { return which ? &own : &typed<int>; }
__device__ int helper(int x) { return x + 1; }
__global__ void a(int *p) { *p = helper(typed<short>); }
__global__ void b(int *p) { *p = helper(own); }
END
cat >k.cl <<'END'
global int unread = 3;
kernel void a(global int *p) { enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ *p = 1; }); }
kernel void b(global int *p) { *p = 2; }
END

exported() { readelf --dyn-syms -W "$1" | awk 'NR > 4 { print $3 * ($4 == "OBJECT"), $4, $8 }' | sort; }
for source in k.hip k.cl; do
    hsacc_ok -mcpu=gfx906 -cl-std=CL2.0 --recipe=2 $source -o whole.hsaco
    for flag in --split-kernels --no-split-kernels; do
        hsacc_ok -mcpu=gfx906 -cl-std=CL2.0 $flag $source -o parts.hsaco
        expect_equal "$(exported parts.hsaco)" "$(exported whole.hsaco)"
    done
done

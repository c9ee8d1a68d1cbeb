// Kernels that share things. Each one's result depends on those that ran before it.
#include <hip/hip_runtime.h>
#include <stdio.h>

__device__ int counter = 100;
__constant__ int table[4];
static __device__ int hidden_total;
template <class T> __device__ T typed = 7;

__device__ __noinline__ int next_ticket() {
    static int ticket = 40;
    return ++ticket;
}

__device__ __noinline__ int through_lds(int value) {
    __shared__ int cell[64];
    cell[threadIdx.x] = value + threadIdx.x;
    __syncthreads();
    return cell[(threadIdx.x + 1) % blockDim.x];
}

__device__ int twice(int x) { return 2 * x; }
__device__ int negated(int x) { return -x; }
__device__ int (*chosen)(int) = twice;

__global__ void first(int *out) {
    hidden_total += 5;
    typed<int> += 1;
    *out = counter++ + table[2] + next_ticket();
}
__global__ void second(int *out) { *out = counter + hidden_total + typed<int> + next_ticket(); }
template <int N> __global__ void neighbour(int *out) {
    int value = through_lds(N);
    if (threadIdx.x == 0)
        *out = value;
}
__global__ void dynamic_lds(int *out) {
    extern __shared__ int cells[];
    cells[threadIdx.x] = 3 * threadIdx.x;
    __syncthreads();
    *out = cells[2];
}
__global__ void choose(int *out) { chosen = negated; }
__global__ void call(int *out) { *out = chosen(21); }
__global__ void say(int *out) { printf("said %d\n", *out); }
__global__ void say_more(int *out) { printf("said %s\n", "more"); }

int main() {
    int *out, value, numbers[] = {1, 2, 3, 4};
    if (hipMalloc(&out, sizeof value) || hipMemcpyToSymbol(HIP_SYMBOL(table), numbers, sizeof numbers))
        return 1;
    const struct {
        void (*kernel)(int *);
        int threads;
    } launches[] = {{first, 1}, {second, 1}, {neighbour<10>, 4}, {neighbour<20>, 4}, {dynamic_lds, 4},
                    {call, 1},  {choose, 1}, {call, 1},          {say, 1},           {say_more, 1}};
    for (auto launch : launches) {
        launch.kernel<<<1, launch.threads, 16>>>(out);
        if (hipMemcpy(&value, out, sizeof value, hipMemcpyDeviceToHost))
            return 1;
        printf("%d\n", value);
    }
    if (hipMemcpyFromSymbol(&value, HIP_SYMBOL(counter), sizeof value))
        return 1;
    printf("%d\n", value);
}

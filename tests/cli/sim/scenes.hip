// An ordinary HIP program. Each argument names a scene, which checks its own results and prints "NAME ok".

#include <hip/hip_runtime.h>

#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define EXPECT(holds) ((holds) ? (void)0 : (fprintf(stderr, "line %d: not %s\n", __LINE__, #holds), exit(9)))
#define HIP(call) EXPECT((call) == hipSuccess)

// rocRAND's headers are in another package than its library.
extern "C" {
int rocrand_create_generator(void **generator, int kind);
int rocrand_set_seed(void *generator, unsigned long long seed);
int rocrand_generate(void *generator, int *numbers, size_t count);
}
enum { PHILOX4_32_10 = 404, SOBOL32 = 501 };

enum { COUNT = 100, SIZE = COUNT * sizeof(int) };

__device__ int total = 7;
__constant__ int weight;

__global__ void add_index(int *values, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        values[i] += i;
}

__global__ void sum_weighted() {
    extern __shared__ int shared[];
    shared[threadIdx.x] = threadIdx.x * weight;
    __syncthreads();
    atomicAdd(&total, shared[blockDim.x - 1 - threadIdx.x]);
}

__global__ void greet(int number) {
    assert(number != 13);
    printf("item %d has %.2f and %s\n", (int)threadIdx.x, number / 4.0, "text");
}

__global__ void spin(volatile int *flag) {
    while (*flag == 0) {
    }
}

__global__ void meet_in_part() {
    if (threadIdx.x < 64)
        __syncthreads();
}

static void diverge() {
    for (int i = 0; i < 3; i++)
        meet_in_part<<<2, 128>>>();
}

static void launch(int *values, int count = COUNT, hipStream_t stream = 0) {
    add_index<<<2, 64, 0, stream>>>(values, count);
    HIP(hipGetLastError());
}

static int *device_zeros() {
    int *values;
    HIP(hipMalloc(&values, SIZE));
    HIP(hipMemset(values, 0, SIZE));
    HIP(hipDeviceSynchronize());
    return values;
}

static void expect_line(const int *values, int start, int slope) {
    int seen[COUNT];
    HIP(hipMemcpy(seen, values, SIZE, hipMemcpyDefault));
    for (int i = 0; i < COUNT; i++)
        EXPECT(seen[i] == start + slope * i);
}

static void copies() {
    int pageable[COUNT], *pinned, *first = device_zeros(), *second = device_zeros();
    for (int i = 0; i < COUNT; i++)
        pageable[i] = 5 + 2 * i;
    HIP(hipHostMalloc(&pinned, SIZE));
    HIP(hipMemcpy(first, pageable, SIZE, hipMemcpyHostToDevice));
    launch(first);
    HIP(hipMemcpy(second, first, SIZE, hipMemcpyDeviceToDevice));
    HIP(hipMemcpy(pinned, second, SIZE, hipMemcpyDeviceToHost));
    launch(pinned);
    HIP(hipMemcpy(first, pinned, SIZE, hipMemcpyHostToDevice));
    expect_line(first, 5, 4);
    HIP(hipMemset(first, 1, SIZE));
    expect_line(first, 0x01010101, 0);
}

// Large enough for the runtime to pin the host's pages, and of an odd size.
static void large_copies() {
    const size_t size = (5 << 20) + 3;
    char *from = (char *)malloc(size), *to = (char *)calloc(size, 1), *device;
    for (size_t i = 0; i < size; i++)
        from[i] = i % 251;
    HIP(hipMalloc(&device, size));
    HIP(hipMemcpy(device, from, size, hipMemcpyHostToDevice));
    HIP(hipMemcpy(to, device, size, hipMemcpyDeviceToHost));
    EXPECT(memcmp(from, to, size) == 0);
}

static void rectangles() {
    char from[3][6] = {"abcde", "fghij", "klmno"}, to[3][4], *device;
    size_t pitch;
    HIP(hipMallocPitch((void **)&device, &pitch, 5, 3));
    HIP(hipMemcpy2D(device, pitch, from, 6, 5, 3, hipMemcpyHostToDevice));
    HIP(hipMemset2D(device, pitch, '-', 2, 2));
    HIP(hipMemcpy2D(to, 4, device + 1, pitch, 4, 3, hipMemcpyDeviceToHost));
    EXPECT(memcmp(to, "-cde-hijlmno", sizeof to) == 0);
}

static void peers() {
    int *first = device_zeros();
    launch(first);
    HIP(hipDeviceSynchronize());
    HIP(hipSetDevice(1));
    int *second = device_zeros();
    HIP(hipMemcpyPeer(second, 1, first, 0, SIZE));
    launch(second);
    expect_line(second, 0, 2);
}

// The first stream is held up until the second has been given all of its work.
static void streams() {
    int *values = device_zeros(), *flag;
    hipStream_t first, second;
    hipEvent_t start, done;
    HIP(hipHostMalloc(&flag, sizeof *flag, hipHostMallocCoherent));
    *flag = 0;
    HIP(hipStreamCreate(&first));
    HIP(hipStreamCreate(&second));
    HIP(hipEventCreate(&start));
    HIP(hipEventCreate(&done));
    HIP(hipEventRecord(start, first));
    spin<<<1, 1, 0, first>>>(flag);
    HIP(hipMemsetAsync(values, 1, SIZE, first));
    HIP(hipEventRecord(done, first));
    EXPECT(hipEventQuery(done) == hipErrorNotReady);
    (void)hipGetLastError();
    HIP(hipStreamWaitEvent(second, done, 0));
    launch(values, COUNT, second);
    __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
    HIP(hipStreamSynchronize(second));
    expect_line(values, 0x01010101, 1);
    float milliseconds;
    HIP(hipEventElapsedTime(&milliseconds, start, done));
    EXPECT(milliseconds > 0);
    HIP(hipStreamDestroy(first));
}

static void variables() {
    int value = 3;
    HIP(hipMemcpyToSymbol(HIP_SYMBOL(weight), &value, sizeof value));
    sum_weighted<<<2, COUNT, SIZE>>>();
    HIP(hipMemcpyFromSymbol(&value, HIP_SYMBOL(total), sizeof value));
    EXPECT(value == 7 + 2 * 3 * (COUNT * (COUNT - 1) / 2));
}

static void managed() {
    int *values;
    HIP(hipMallocManaged(&values, SIZE));
    memset(values, 0, SIZE);
    launch(values);
    HIP(hipDeviceSynchronize());
    EXPECT(values[COUNT - 1] == COUNT - 1);
    HIP(hipFree(values));
}

static void pageable() {
    int *values = (int *)calloc(1, SIZE);
    launch(values);
    HIP(hipDeviceSynchronize());
    EXPECT(values[COUNT - 1] == COUNT - 1);
}

static void read_only() {
    static const int constants[COUNT] = {1};
    launch((int *)constants);
}

static void use_after_free() {
    int *values = device_zeros();
    launch(values);
    HIP(hipFree(values));
    launch(values);
}

static void print_random(int kind) {
    void *generator;
    int *device = device_zeros(), numbers[8];
    EXPECT(rocrand_create_generator(&generator, kind) == 0);
    EXPECT(kind == SOBOL32 || rocrand_set_seed(generator, 0) == 0);
    EXPECT(rocrand_generate(generator, device, 8) == 0);
    HIP(hipMemcpy(numbers, device, sizeof numbers, hipMemcpyDeviceToHost));
    for (int number : numbers)
        printf("%08x ", number);
}

// One child is forked before the runtime starts, and one is started afterwards.
static void children() {
    for (int started = 0; started < 2; started++) {
        pid_t child = fork();
        if (child == 0 && started)
            _exit(execl("/proc/self/exe", "scenes", "variables", NULL));
        copies();
        if (child == 0)
            exit(0);
        int status;
        EXPECT(waitpid(child, &status, 0) == child && status == 0);
    }
}

static const struct {
    const char *name;
    void (*play)();
} scenes[] = {
    {"copies", copies},
    {"large-copies", large_copies},
    {"rectangles", rectangles},
    {"peers", peers},
    {"streams", streams},
    {"variables", variables},
    {"managed", managed},
    {"pageable", pageable},
    {"read-only", read_only},
    {"use-after-free", use_after_free},
    {"children", children},
    {"diverge", diverge},
    {"philox", [] { print_random(PHILOX4_32_10); }},
    {"sobol", [] { print_random(SOBOL32); }},
    {"printf", [] { greet<<<1, 2>>>(5); }},
    {"assert", [] { greet<<<1, 1>>>(13); }},
    {"overrun", [] { launch(device_zeros(), COUNT + 1); }},
    {"endless", [] { spin<<<1, 1>>>(device_zeros()); }},
};

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        for (const auto &scene : scenes)
            if (strcmp(argv[i], scene.name) == 0) {
                scene.play();
                HIP(hipDeviceSynchronize());
                printf("%s ok\n", scene.name);
            }
}

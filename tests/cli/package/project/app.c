// Runs the embedded GEMM on the simulated GPU that the argument names, and compares it with the host's.
#include "tiled_gemm_hsaco.h"

#include <hsacc/hsacc.h>
#include <stdio.h>
#include <stdlib.h>

#define ARGUMENT(value)                                                                                      \
    { &(value), sizeof(value) }

enum { M = 19, N = 35, K = 37 };

static void check(hsacc_status status) {
    if (status != HSACC_OK) {
        fprintf(stderr, "error: %s\n", hsacc_last_error());
        exit(1);
    }
}

// Small whole numbers, whose sums are exact in any order.
static hsacc_address fill(hsacc_device *device, float *matrix, size_t count) {
    for (size_t i = 0; i < count; i++)
        matrix[i] = (float)((i * i + count) % 11) - 5;
    hsacc_address address;
    check(hsacc_allocate(&address, device, count * sizeof *matrix));
    check(hsacc_copy_to_device(device, address, matrix, count * sizeof *matrix));
    return address;
}

int main(int argc, char **argv) {
    hsacc_device *device;
    hsacc_module *module;
    hsacc_kernel *kernel;
    check(hsacc_device_open_simulator(&device, argv[argc - 1], NULL));
    check(hsacc_module_open_memory(&module, device, tiled_gemm_hsaco, tiled_gemm_hsaco_size));
    check(hsacc_module_find_kernel(&kernel, module, "gemm"));

    static float a[M * K];
    static float b[K * N];
    static float c[M * N];
    static float found[M * N];
    hsacc_address matrices[] = {fill(device, a, sizeof a / sizeof *a), fill(device, b, sizeof b / sizeof *b),
                                fill(device, c, sizeof c / sizeof *c)};
    const uint32_t transpose = 0;
    const uint32_t sizes[] = {M, N, K};
    const float alpha = 2;
    const float beta = -3;
    hsacc_argument arguments[] = {ARGUMENT(transpose),   ARGUMENT(transpose),   ARGUMENT(sizes[0]),
                                  ARGUMENT(sizes[1]),    ARGUMENT(sizes[2]),    ARGUMENT(alpha),
                                  ARGUMENT(matrices[0]), ARGUMENT(matrices[1]), ARGUMENT(beta),
                                  ARGUMENT(matrices[2])};
    hsacc_launch_options options = {
        .struct_size = sizeof options, .dimensions = 2, .grid_size = {48, 32}, .group_size = {16, 16}};
    check(hsacc_launch(kernel, &options, arguments, sizeof arguments / sizeof *arguments));
    check(hsacc_copy_from_device(found, device, matrices[2], sizeof found));

    int right = 0;
    for (int i = 0; i < M * N; i++) {
        float sum = 0;
        for (int k = 0; k < K; k++)
            sum += a[i / N * K + k] * b[k * N + i % N];
        right += found[i] == alpha * sum + beta * c[i];
    }
    printf("%d of %d right on %s\n", right, M * N, hsacc_device_name(device));
    hsacc_module_close(module);
    hsacc_device_close(device);
    return right != M * N;
}

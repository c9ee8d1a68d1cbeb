// Batched GEMM from C, on matrices that may lie anywhere on the device. In this folder:
//
//   cc run_gemm_batched.c -lhsacc -o run_gemm_batched
//   ./run_gemm_batched
#include <hsacc/hsacc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define ARGUMENT(value)                                                                                      \
    { &(value), sizeof(value) }

enum { TILE = 16 }; // as in gemm.h

static const char source[] = "#include \"gemm_batched.cl\"\n"
                             "kernel void copy(global float *to, global const float *from) {\n"
                             "    to[get_global_id(0)] = from[get_global_id(0)];\n"
                             "}\n";

static void check(hsacc_status status) {
    if (status != HSACC_OK) {
        fprintf(stderr, "error: %s\n", hsacc_last_error());
        exit(1);
    }
}

typedef struct {
    hsacc_device *device;
    hsacc_module *module;
    hsacc_kernel *gemm, *copy;
} Blas;

static Blas blas_open(const char *folder) {
    Blas blas;
    check(hsacc_gpu_count() > 0 ? hsacc_device_open_gpu(&blas.device, 0, NULL)
                                : hsacc_device_open_simulator(&blas.device, "gfx906", NULL));

    hsacc_input input = {"blas.cl", source, sizeof source - 1};
    const char *flags[] = {"-I", folder};
    hsacc_compile_options options = {sizeof options, flags, COUNT_OF(flags)};
    hsacc_output *output;
    hsacc_status status = hsacc_compile(&output, hsacc_device_target(blas.device), &input, 1, &options);
    if (status == HSACC_OK || status == HSACC_ERROR_COMPILE)
        fputs(output->log, stderr);
    check(status);
    check(hsacc_module_open_memory(&blas.module, blas.device, output->data, output->size));
    hsacc_output_free(output);

    check(hsacc_module_find_kernel(&blas.gemm, blas.module, "gemm_strided_batched"));
    check(hsacc_module_find_kernel(&blas.copy, blas.module, "copy"));
    return blas;
}

// ---- From an array of addresses to a first address and a stride

typedef struct {
    const hsacc_address *matrices;
    uint32_t count, elements;
    // What the kernel gets.
    hsacc_address first;
    uint64_t stride; // in elements
    bool gathered;
} Batch;

static bool is_evenly_strided(const hsacc_address *matrices, uint32_t count) {
    for (uint32_t i = 1; i < count; i++)
        if (matrices[i] < matrices[i - 1] || matrices[i] - matrices[i - 1] != matrices[1] - matrices[0])
            return false;
    return true;
}

static hsacc_address place_of(const Batch *batch, uint32_t index) {
    return batch->first + index * batch->stride * sizeof(float);
}

static void copy(const Blas *blas, hsacc_address to, hsacc_address from, uint32_t elements) {
    hsacc_launch_options options = {.struct_size = sizeof options, .dimensions = 1, .grid_size = {elements}};
    hsacc_argument arguments[] = {ARGUMENT(to), ARGUMENT(from)};
    check(hsacc_launch(blas->copy, &options, arguments, COUNT_OF(arguments)));
}

static void make_strided(const Blas *blas, Batch *batch) {
    batch->gathered = !is_evenly_strided(batch->matrices, batch->count);
    if (!batch->gathered) {
        batch->first = batch->matrices[0];
        batch->stride = batch->count > 1 ? (batch->matrices[1] - batch->first) / sizeof(float) : 0;
        return;
    }
    batch->stride = batch->elements;
    check(hsacc_allocate(&batch->first, blas->device, batch->count * batch->stride * sizeof(float)));
    for (uint32_t i = 0; i < batch->count; i++)
        copy(blas, place_of(batch, i), batch->matrices[i], batch->elements);
}

// ---- C[i] = alpha * A[i] * B[i] + beta * C[i], row-major

enum { A, B, C, OPERANDS };

typedef struct {
    uint32_t m, n, k, count; // none is zero
    float alpha, beta;
    const hsacc_address *matrices[OPERANDS]; // those of C must not overlap
} Gemm;

static uint32_t whole_tiles(uint32_t size) {
    return (size + TILE - 1) / TILE * TILE;
}

// `gathered` tells which operands could not be used in place.
static void gemm_batched(bool gathered[OPERANDS], const Blas *blas, const Gemm *gemm) {
    const uint32_t elements[OPERANDS] = {gemm->m * gemm->k, gemm->k * gemm->n, gemm->m * gemm->n};
    Batch batches[OPERANDS];
    for (int i = 0; i < OPERANDS; i++) {
        batches[i] = (Batch){.matrices = gemm->matrices[i], .count = gemm->count, .elements = elements[i]};
        make_strided(blas, &batches[i]);
        gathered[i] = batches[i].gathered;
    }

    const uint32_t transpose = 0;
    hsacc_launch_options options = {.struct_size = sizeof options,
                                    .dimensions = 3,
                                    .grid_size = {whole_tiles(gemm->n), whole_tiles(gemm->m), gemm->count},
                                    .group_size = {TILE, TILE, 1}};
    hsacc_argument arguments[] = {
        ARGUMENT(transpose),         ARGUMENT(transpose),         ARGUMENT(gemm->m),
        ARGUMENT(gemm->n),           ARGUMENT(gemm->k),           ARGUMENT(gemm->alpha),
        ARGUMENT(batches[A].first),  ARGUMENT(batches[A].stride), ARGUMENT(batches[B].first),
        ARGUMENT(batches[B].stride), ARGUMENT(gemm->beta),        ARGUMENT(batches[C].first),
        ARGUMENT(batches[C].stride)};
    check(hsacc_launch(blas->gemm, &options, arguments, COUNT_OF(arguments)));

    for (uint32_t i = 0; gathered[C] && i < gemm->count; i++)
        copy(blas, batches[C].matrices[i], place_of(&batches[C], i), elements[C]);
    check(hsacc_wait(blas->device));
    for (int i = 0; i < OPERANDS; i++)
        if (gathered[i])
            hsacc_free(blas->device, batches[i].first);
}

// ---- Trying it against the host

enum { M = 18, N = 17, K = 20, PRODUCTS = 4, SLOTS = 8, SLOT_SIZE = 400 };

// The slot in which each matrix lies. A slot is larger than a matrix, so there are gaps between them.
typedef struct {
    const char *name;
    size_t slots[OPERANDS][PRODUCTS];
} Layout;

static const Layout layouts[] = {
    {"evenly strided", {{0, 1, 2, 3}, {1, 3, 5, 7}, {2, 3, 4, 5}}},
    {"shuffled", {{3, 0, 6, 1}, {7, 5, 3, 1}, {0, 1, 2, 4}}},
    {"one B for all", {{0, 2, 4, 5}, {6, 6, 6, 6}, {0, 2, 4, 6}}},
};

typedef float Memory[OPERANDS][SLOTS][SLOT_SIZE];

// Small whole numbers, whose sums are exact in any order.
static void fill(Memory memory) {
    uint32_t state = 1;
    for (int operand = 0; operand < OPERANDS; operand++)
        for (int i = 0; i < SLOTS * SLOT_SIZE; i++) {
            state = state * 1664525 + 1013904223;
            memory[operand][i / SLOT_SIZE][i % SLOT_SIZE] = (float)(state >> 28) - 8;
        }
}

static void multiply_on_host(float *c, const float *a, const float *b, const Gemm *gemm) {
    for (int row = 0; row < M; row++)
        for (int column = 0; column < N; column++) {
            float sum = 0;
            for (int k = 0; k < K; k++)
                sum += a[row * K + k] * b[k * N + column];
            c[row * N + column] = gemm->alpha * sum + gemm->beta * c[row * N + column];
        }
}

// The inputs and the gaps count too: they must be as they were.
static int count_wrong(Memory found, Memory expected) {
    int wrong = 0;
    for (int operand = 0; operand < OPERANDS; operand++)
        for (int slot = 0; slot < SLOTS; slot++)
            for (int i = 0; i < SLOT_SIZE; i++)
                wrong += found[operand][slot][i] != expected[operand][slot][i];
    return wrong;
}

static bool try_layout(const Blas *blas, const Layout *layout) {
    static Memory expected;
    static Memory found;
    fill(expected);
    hsacc_address memory;
    check(hsacc_allocate(&memory, blas->device, sizeof expected));
    check(hsacc_copy_to_device(blas->device, memory, expected, sizeof expected));

    hsacc_address matrices[OPERANDS][PRODUCTS];
    Gemm gemm = {M, N, K, PRODUCTS, 1.5F, -2, {matrices[A], matrices[B], matrices[C]}};
    for (int i = 0; i < PRODUCTS; i++) {
        for (size_t operand = 0; operand < OPERANDS; operand++)
            matrices[operand][i] =
                memory + operand * sizeof *expected + layout->slots[operand][i] * sizeof **expected;
        multiply_on_host(expected[C][layout->slots[C][i]], expected[A][layout->slots[A][i]],
                         expected[B][layout->slots[B][i]], &gemm);
    }
    bool gathered[OPERANDS];
    gemm_batched(gathered, blas, &gemm);
    check(hsacc_copy_from_device(found, blas->device, memory, sizeof found));
    hsacc_free(blas->device, memory);

    int wrong = count_wrong(found, expected);
    const char *const ways[] = {"in place", "gathered"};
    printf("%s: A %s, B %s, C %s; %d wrong\n", layout->name, ways[gathered[A]], ways[gathered[B]],
           ways[gathered[C]], wrong);
    return wrong == 0;
}

int main(int argc, char **argv) {
    if (argc > 2) {
        fprintf(stderr, "usage: %s [FOLDER]\nFOLDER holds gemm_batched.cl.\n", argv[0]);
        return 2;
    }
    Blas blas = blas_open(argc > 1 ? argv[1] : ".");
    printf("on %s\n", hsacc_device_name(blas.device));
    bool right = true;
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        right = try_layout(&blas, &layouts[i]) && right;
    hsacc_module_close(blas.module);
    hsacc_device_close(blas.device);
    return right ? 0 : 1;
}

// Under -frounding-math, compilers leave a loop of fma() scalar. These give the same bits with the host's
// vectors.
#include "sim/alu/valu.h"

#if defined(__x86_64__)
#include <immintrin.h>

FOR_AVX2 static void fma_f32(const LaneOperands *operands) {
    const Lanes *a = operands->sources[0][0], *b = operands->sources[1][0], *c = operands->sources[2][0];
    Lanes *result = operands->result;
    for (unsigned first = 0, count = operands->blocks; first < count; first += MOST_BLOCKS / 2)
        FOR_BLOCKS(block, MOST_BLOCKS / 2) {
            unsigned i = first + block;
            result->block[i] =
                (Block)_mm256_fmadd_ps((__m256)a->block[i], (__m256)b->block[i], (__m256)c->block[i]);
        }
}

// Lanes 0, 1, 4 and 5 of a block, or the others.
FOR_AVX2 static inline __m256d doubles_of(const Lanes *const words[2], unsigned block, bool others) {
    __m256i low = (__m256i)words[0]->block[block], high = (__m256i)words[1]->block[block];
    return (__m256d)(others ? _mm256_unpackhi_epi32(low, high) : _mm256_unpacklo_epi32(low, high));
}

FOR_AVX2 static void fma_f64(const LaneOperands *operands) {
    const Lanes *const(*sources)[2] = operands->sources;
    for (unsigned i = 0; i < operands->blocks; i++) {
        __m256 sums[2];
        for (unsigned others = 0; others < 2; others++)
            sums[others] =
                (__m256)_mm256_fmadd_pd(doubles_of(sources[0], i, others), doubles_of(sources[1], i, others),
                                        doubles_of(sources[2], i, others));
        operands->result[0].block[i] = (Block)_mm256_shuffle_ps(sums[0], sums[1], _MM_SHUFFLE(2, 0, 2, 0));
        operands->result[1].block[i] = (Block)_mm256_shuffle_ps(sums[0], sums[1], _MM_SHUFFLE(3, 1, 3, 1));
    }
}

Meaning *valu_tuned_meaning(OpcodeId id, HostKind host) {
    return host != HOST_AVX2 ? NULL : id == OP_v_fma_f32 ? fma_f32 : id == OP_v_fma_f64 ? fma_f64 : NULL;
}
#else
Meaning *valu_tuned_meaning(OpcodeId id, HostKind host) {
    (void)id, (void)host;
    return NULL;
}
#endif

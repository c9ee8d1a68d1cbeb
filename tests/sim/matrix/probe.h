// Finds where a matrix instruction puts the product of one element of A and one of B.
//
// The arguments `a` and `b` are a lane, a register and its bits; all else in A and B is zero, and so is C.
// `found` gets how many words of D are not zero, and the sums of their lanes, registers and bits.
#pragma once

#define PROBE(name, instruction, modifiers, factor_words, sum_words, sum_file)                               \
    kernel void name(uint3 a, uint3 b, global uint *found) {                                                 \
        uint lane = get_local_id(0);                                                                         \
        typedef uint Factor __attribute__((ext_vector_type(factor_words)));                                  \
        typedef uint Sums __attribute__((ext_vector_type(sum_words)));                                       \
        Factor in_a, in_b;                                                                                   \
        Sums d = 0;                                                                                          \
        for (uint i = 0; i < factor_words; i++) {                                                            \
            in_a[i] = lane == a.x && i == a.y ? a.z : 0;                                                     \
            in_b[i] = lane == b.x && i == b.y ? b.z : 0;                                                     \
        }                                                                                                    \
        __asm(instruction " %0, %1, %2, %0 " modifiers : "+" sum_file(d) : "v"(in_a), "v"(in_b));            \
        for (uint i = 0; i < sum_words; i++) {                                                               \
            if (d[i] != 0) {                                                                                 \
                atomic_inc(&found[0]);                                                                       \
                atomic_add(&found[1], lane);                                                                 \
                atomic_add(&found[2], i);                                                                    \
                atomic_add(&found[3], d[i]);                                                                 \
            }                                                                                                \
        }                                                                                                    \
    }

// Moving data between registers and checked addresses. A block of lanes often has one address, or a run of
// them. An access of 8 or 16 bytes is one access of the host's, so that other threads see all of it or none,
// as on a GPU.
#pragma once

#include "sim/lanes.h"

typedef uint64_t QuadOfPairs __attribute__((vector_size(16)));

typedef uint32_t AnyWord __attribute__((aligned(1), may_alias));
typedef uint64_t AnyPair __attribute__((aligned(1), may_alias));
typedef uint32_t AnyQuad __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint32_t AnyBlock __attribute__((vector_size(4 * BLOCK_LANES), aligned(1), may_alias));

INLINE Quad read_words(const uint8_t *at, unsigned words) {
    if (words == 4)
        return *(const volatile AnyQuad *)at;
    if (words == 1)
        return (Quad){*(const AnyWord *)at};
    return (Quad)(QuadOfPairs){*(const volatile AnyPair *)at, words == 3 ? *(const AnyWord *)(at + 8) : 0};
}

INLINE void write_words(uint8_t *at, const Lanes *from, size_t lane, unsigned words) {
    if (words == 4)
        *(volatile AnyQuad *)at =
            (Quad){from[0].lane[lane], from[1].lane[lane], from[2].lane[lane], from[3].lane[lane]};
    else if (words > 1)
        *(volatile AnyPair *)at = from[0].lane[lane] | (uint64_t)from[1].lane[lane] << 32;
    if (words % 2)
        *(AnyWord *)(at + 4 * (words - 1)) = from[words - 1].lane[lane];
}

INLINE Block interleave(Block a, Block b, unsigned first) {
    return (Block){a[first],     b[first],     a[first + 1], b[first + 1],
                   a[first + 4], b[first + 4], a[first + 5], b[first + 5]};
}

INLINE void gather_block(Lanes *to, unsigned block, const uint8_t *host, const uint32_t *at, unsigned words) {
    if (words == 1) {
#define WORD(i) *(const AnyWord *)(host + at[i])
        to->block[block] = (Block){WORD(0), WORD(1), WORD(2), WORD(3), WORD(4), WORD(5), WORD(6), WORD(7)};
#undef WORD
        return;
    }
    Block rows[4];
    FOR_BLOCKS(i, 4) {
        Quad low = read_words(host + at[i], words), high = read_words(host + at[i + 4], words);
        rows[i] = (Block){low[0], low[1], low[2], low[3], high[0], high[1], high[2], high[3]};
    }
    FOR_BLOCKS(word, words)
        to[word].block[block] = interleave(interleave(rows[0], rows[2], word & 2),
                                           interleave(rows[1], rows[3], word & 2), word % 2 * 2);
}

// Zero where the addresses in each block rise by `step` from lane to lane.
INLINE Block departures(const Lanes *offsets, uint32_t step, unsigned blocks) {
    Block differs = {0};
    FOR_BLOCKS(i, blocks)
        differs |= (offsets->block[i] - offsets->lane[i * BLOCK_LANES]) ^ BLOCK_POSITIONS * step;
    return differs;
}

INLINE bool rises_by(const Lanes *offsets, uint32_t step, unsigned blocks) {
    return offsets->lane[1] - offsets->lane[0] == step &&
           !block_has_sign((Block)(departures(offsets, step, blocks) != 0));
}

// For all lanes, from the same offsets in each of `count` places. `offsets` is not among the registers
// written.
INLINE void load_whole_wave(Lanes *to, const uint8_t *const *places, unsigned count, const Lanes *offsets,
                            unsigned words, unsigned blocks) {
    if (rises_by(offsets, 0, blocks)) {
        // With a zero that it can see, GCC stores the lanes one by one.
        Block zero = departures(offsets, 0, blocks);
        FOR_BLOCKS(i, blocks) {
            size_t offset = offsets->lane[i * BLOCK_LANES];
            FOR_BLOCKS(place, count) {
                Quad value = read_words(places[place] + offset, words);
                FOR_BLOCKS(word, words)
                    to[place * words + word].block[i] = zero | value[word];
            }
        }
    } else if (words == 1 && rises_by(offsets, 4, blocks)) {
        FOR_BLOCKS(i, blocks) {
            size_t offset = offsets->lane[i * BLOCK_LANES];
            FOR_BLOCKS(place, count)
                to[place].block[i] = *(const AnyBlock *)(places[place] + offset);
        }
    } else {
        for (unsigned i = 0; i < blocks; i++)
            FOR_BLOCKS(place, count)
                gather_block(&to[place * words], i, places[place], &offsets->lane[i * BLOCK_LANES], words);
    }
}

INLINE void load_words(Lanes *to, const uint8_t *host, const Lanes *offsets, uint64_t lanes, unsigned words,
                       unsigned blocks) {
    if (lanes == low_bits(blocks * BLOCK_LANES)) {
        load_whole_wave(to, &host, 1, offsets, words, blocks);
        return;
    }
    FOR_ACTIVE_LANES(lane, lanes) {
        Quad value = read_words(host + offsets->lane[lane], words);
        FOR_BLOCKS(word, words)
            to[word].lane[lane] = value[word];
    }
}

// Of two lanes with one address, the later wins.
INLINE void store_words(uint8_t *host, const Lanes *offsets, const Lanes *from, uint64_t lanes,
                        unsigned words, unsigned blocks) {
    if (lanes != low_bits(blocks * BLOCK_LANES)) {
        FOR_ACTIVE_LANES(lane, lanes)
            write_words(host + offsets->lane[lane], from, lane, words);
    } else if (words == 1 && rises_by(offsets, 4, blocks)) {
        FOR_BLOCKS(i, blocks)
            *(AnyBlock *)(host + offsets->lane[i * BLOCK_LANES]) = from->block[i];
    } else {
        for (unsigned first = 0; first < blocks * BLOCK_LANES; first += BLOCK_LANES)
            FOR_BLOCKS(i, BLOCK_LANES)
                write_words(host + offsets->lane[first + i], from, first + i, words);
    }
}

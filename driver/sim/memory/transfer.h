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

// For a block whose lanes are all active.
INLINE void load_block(Lanes *to, unsigned block, const uint8_t *host, const Lanes *offsets, unsigned words) {
    const uint32_t *at = &offsets->lane[block * BLOCK_LANES];
    Block steps = offsets->block[block] - at[0];
    if (at[1] == at[0] && block_all(steps == 0)) {
        Quad value = read_words(host + at[0], words);
        FOR_BLOCKS(word, words)
        to[word].block[block] = (Block){0} + value[word];
    } else if (words == 1 && block_all(steps == BLOCK_POSITIONS * 4)) {
        to->block[block] = *(const AnyBlock *)(host + at[0]);
    } else {
        gather_block(to, block, host, at, words);
    }
}

// `offsets` is not among the registers written.
INLINE void load_words(Lanes *to, const uint8_t *host, const Lanes *offsets, uint64_t lanes, unsigned words,
                       unsigned blocks) {
    for (unsigned block = 0; block < blocks; block++) {
        uint64_t own = lanes & 0xffULL << BLOCK_LANES * block;
        if (own >> BLOCK_LANES * block == 0xff) {
            load_block(to, block, host, offsets, words);
            continue;
        }
        FOR_ACTIVE_LANES(lane, own) {
            Quad value = read_words(host + offsets->lane[lane], words);
            FOR_BLOCKS(word, words)
            to[word].lane[lane] = value[word];
        }
    }
}

// Of two lanes with one address, the later wins.
INLINE void store_words(uint8_t *host, const Lanes *offsets, const Lanes *from, uint64_t lanes,
                        unsigned words, unsigned blocks) {
    for (unsigned block = 0; block < blocks; block++) {
        uint64_t own = lanes & 0xffULL << BLOCK_LANES * block;
        uint32_t first = offsets->lane[block * BLOCK_LANES];
        if (words == 1 && own >> BLOCK_LANES * block == 0xff &&
            block_all(offsets->block[block] - first == BLOCK_POSITIONS * 4)) {
            *(AnyBlock *)(host + first) = from->block[block];
            continue;
        }
        FOR_ACTIVE_LANES(lane, own)
            write_words(host + offsets->lane[lane], from, lane, words);
    }
}

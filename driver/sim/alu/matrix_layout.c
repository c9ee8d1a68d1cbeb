// Which lane and register hold each element, as AMD's ISA guides and Matrix Instruction Calculator give them.

#include "sim/alu/matrix.h"

enum { WMMA_SIZE = 16 };

// An element of A or B, which are laid out alike: `line` is a row of A or a column of B.
typedef struct {
    unsigned block, line, k, depth, bits;
} Factor;

// An element of C or D.
typedef struct {
    unsigned block, row, column, bits;
} Sum;

static Place place(unsigned lane, unsigned bit) {
    return (Place){.lane = (uint8_t)(lane % LANES), .bit = (uint16_t)bit};
}

// Lanes go through the lines, then the blocks, then runs of k. A lane that holds more than 128 bits of whole
// bytes has two runs, one in each half of k.
static Place mfma_factor(const MatrixProduct *product, Factor at) {
    unsigned lines = product->m * product->blocks, groups = LANES / lines;
    unsigned run = at.depth / groups;
    run = GREATER(at.bits % 8 == 0 && run * at.bits > 128 ? run / 2 : run, 1);
    return place(at.line + product->m * at.block + lines * (at.k / run % groups),
                 (at.k / run / groups * run + at.k % run) * at.bits);
}

// A lane holds strips of a column, four rows high but for f64. Small blocks lie side by side.
static Place mfma_sum(const MatrixProduct *product, Sum at) {
    unsigned height = at.bits == 64 ? 1 : 4;
    unsigned strips = product->m / height;
    unsigned blocks_across = GREATER(LANES / (product->n * strips), 1);
    unsigned strips_across = LANES / (product->n * blocks_across);
    unsigned strip = at.block / blocks_across * strips + at.row / height;
    unsigned group = at.block % blocks_across + blocks_across * (strip % strips_across);
    return place(at.column + product->n * group,
                 (strip / strips_across * height + at.row % height) * at.bits);
}

// cbsz and abid give one block of A to a group of blocks, and blgp moves B between quarters of the wave.
static Place mfma_broadcast_factor(const MatrixProduct *product, const MatrixModifiers *modifiers,
                                   MatrixRole role, Factor at) {
    static const uint8_t quarters[8][4] = {{0, 1, 2, 3}, {0, 1, 0, 1}, {2, 3, 2, 3}, {1, 2, 3, 0},
                                           {0, 0, 0, 0}, {1, 1, 1, 1}, {2, 2, 2, 2}, {3, 3, 3, 3}};
    if (role == MATRIX_A) {
        unsigned group = LESSER(1U << modifiers->cbsz, product->blocks);
        at.block = at.block / group * group + modifiers->abid % group;
        return mfma_factor(product, at);
    }
    Place plain = mfma_factor(product, at);
    return place(quarters[modifiers->blgp][plain.lane / 16] * 16U + plain.lane % 16U, plain.bit);
}

// On gfx11 every 16 lanes have their own copy of A and B, and make every second or fourth row of D. Each
// such group counts as a block here, so a kernel that leaves out a copy gets wrong results.
static Place gfx11_factor(const MatrixProduct *product, MatrixRole role, Factor at) {
    unsigned line = role == MATRIX_A ? at.line * product->blocks + at.block : at.line;
    return place(WMMA_SIZE * at.block + line, at.k * at.bits);
}

static Place gfx11_sum(const MatrixModifiers *modifiers, Sum at) {
    return place(WMMA_SIZE * at.block + at.column,
                 at.row * 32 + (at.bits == 16 && modifiers->high_half ? 16 : 0));
}

// From the place in wave32, where a lane holds `lane_bits`. Wave64 moves the later registers to its upper
// lanes.
static Place gfx12_place(unsigned lanes, unsigned lane, unsigned bit, unsigned lane_bits) {
    unsigned kept = lanes == LANES ? GREATER(lane_bits / 2, 32) : lane_bits;
    return place(lane + 32 * (bit / kept), bit % kept);
}

// Runs of k alternate between lanes 0 to 15 and 16 to 31.
static Place gfx12_factor(unsigned lanes, Factor at) {
    unsigned run = at.bits == 16 ? 4 * at.depth / WMMA_SIZE : at.depth / 2;
    unsigned item = at.k / (2 * run) * run + at.k % run;
    return gfx12_place(lanes, at.line + WMMA_SIZE * (at.k / run % 2), item * at.bits, at.depth / 2 * at.bits);
}

static Place gfx12_sum(unsigned lanes, Sum at) {
    return gfx12_place(lanes, at.column + WMMA_SIZE * (at.row / 8), at.row % 8 * at.bits, 8 * at.bits);
}

Place matrix_place(const MatrixProduct *product, const MatrixModifiers *modifiers,
                   const DecodeSetting *setting, MatrixRole role, unsigned index) {
    unsigned rows = matrix_rows(product, role), columns = matrix_columns(product, role);
    unsigned block = index / columns / rows, row = index / columns % rows, column = index % columns;
    unsigned bits = element_bits(product->types[role]), generation = setting->machine->generation;
    if (role == MATRIX_C || role == MATRIX_D) {
        Sum at = {block, row, column, bits};
        return generation < 11    ? mfma_sum(product, at)
               : generation == 11 ? gfx11_sum(modifiers, at)
                                  : gfx12_sum(setting->lanes, at);
    }
    Factor at = role == MATRIX_A ? (Factor){block, row, column, columns, bits}
                                 : (Factor){block, column, row, rows, bits};
    return generation < 11    ? mfma_broadcast_factor(product, modifiers, role, at)
           : generation == 11 ? gfx11_factor(product, role, at)
                              : gfx12_factor(setting->lanes, at);
}

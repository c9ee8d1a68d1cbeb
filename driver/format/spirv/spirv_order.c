#include "format/spirv/spirv_order.h"

#include "base/vector.h"

#include <stdlib.h>

enum { WORD = 4, HEADER_WORDS = 5, BOUND_WORD = 3, LARGEST_BOUND = 1 << 22 };

enum {
    OP_TYPE_INT = 21,
    OP_FUNCTION_END = 56,
    OP_LABEL = 248,
    OP_BRANCH = 249,
    OP_BRANCH_CONDITIONAL = 250,
    OP_SWITCH = 251,
};

// Places are counted in words from the module's start.
typedef struct {
    size_t start, end;
    size_t branch;         // or 0
    size_t successors_met; // by the search
    size_t parent;         // in the search
    bool reached;
} Block;

typedef struct {
    uint32_t block; // of a label in the current function: its index plus 1
    bool is_wide;   // a 64-bit integer, whose cases in a switch take two words
} Id;

typedef struct {
    Bytes module;
    Id *ids;
    uint32_t bound;
    uint32_t wide_type;
    VECTOR(Block) blocks;
    Buffer *out;
} Sorter;

static uint32_t word(const Sorter *sorter, size_t at) {
    return at < sorter->module.size / WORD ? load_u32(sorter->module.data + at * WORD) : 0;
}

// No ID is 0, so that row stands for those out of bounds.
static Id *id_at(const Sorter *sorter, size_t at) {
    return &sorter->ids[word(sorter, at) < sorter->bound ? word(sorter, at) : 0];
}

static void copy_words(Sorter *sorter, size_t start, size_t end) {
    buffer_add(sorter->out, sorter->module.data + start * WORD, (end - start) * WORD);
}

// The place of the next label that the block branches to, last first, or 0.
static size_t next_successor(const Sorter *sorter, Block *block) {
    size_t at = block->branch;
    size_t met = block->successors_met++;
    size_t length = word(sorter, at) >> 16;
    switch (at ? word(sorter, at) & 0xffff : 0) {
    case OP_BRANCH: return met == 0 ? at + 1 : 0;
    case OP_BRANCH_CONDITIONAL: return met < 2 ? at + 3 - met : 0;
    case OP_SWITCH: {
        size_t back = met * (id_at(sorter, at + 1)->is_wide ? 3 : 2);
        return back + 3 <= length ? at + length - 1 - back : 0;
    }
    default: return 0;
    }
}

// Fills `order` from its end, and returns where the filled part starts.
static size_t search(size_t *order, Sorter *sorter) {
    Block *blocks = sorter->blocks.items;
    size_t first = sorter->blocks.count;
    blocks[0].reached = true;
    for (size_t current = 0;;) {
        size_t label = next_successor(sorter, &blocks[current]);
        size_t next = label ? id_at(sorter, label)->block : 0;
        if (next > 0 && next <= sorter->blocks.count && !blocks[next - 1].reached) {
            blocks[next - 1].reached = true;
            blocks[next - 1].parent = current;
            current = next - 1;
        } else if (!label) {
            order[--first] = current;
            if (current == 0)
                return first;
            current = blocks[current].parent;
        }
    }
}

static bool write_blocks(Sorter *sorter, Error *err) {
    size_t count = sorter->blocks.count;
    const Block *blocks = sorter->blocks.items;
    size_t *order = calloc(count, sizeof *order);
    if (!order)
        return error_no_memory(err);
    for (size_t i = search(order, sorter); i < count; i++)
        copy_words(sorter, blocks[order[i]].start, blocks[order[i]].end);
    for (size_t i = 0; i < count; i++)
        if (!blocks[i].reached)
            copy_words(sorter, blocks[i].start, blocks[i].end);
    sorter->blocks.count = 0;
    free(order);
    return true;
}

static bool take_instruction(Sorter *sorter, size_t at, size_t length, Error *err) {
    uint32_t opcode = word(sorter, at) & 0xffff;
    // Once types are declared, one stands first in an instruction only as the type of its result.
    if (opcode == OP_TYPE_INT && word(sorter, at + 2) == 64)
        sorter->wide_type = word(sorter, at + 1);
    else if (length > 2 && word(sorter, at + 1) == sorter->wide_type)
        id_at(sorter, at + 2)->is_wide = true;

    if (opcode == OP_FUNCTION_END && sorter->blocks.count > 0 && !write_blocks(sorter, err))
        return false;
    if (opcode == OP_LABEL) {
        if (!VECTOR_PUSH(&sorter->blocks, (Block){.start = at}))
            return error_no_memory(err);
        id_at(sorter, at + 1)->block = (uint32_t)sorter->blocks.count;
    }
    if (sorter->blocks.count == 0) {
        copy_words(sorter, at, at + length);
        return true;
    }
    Block *block = &sorter->blocks.items[sorter->blocks.count - 1];
    block->end = at + length;
    if (opcode >= OP_BRANCH && opcode <= OP_SWITCH)
        block->branch = at;
    return true;
}

static bool take_instructions(Sorter *sorter, Error *err) {
    size_t count = sorter->module.size / WORD;
    copy_words(sorter, 0, HEADER_WORDS);
    for (size_t at = HEADER_WORDS, length; at < count; at += length) {
        length = word(sorter, at) >> 16;
        if (length == 0 || length > count - at)
            return error_set(err, "the SPIR-V instruction at word %zu has a wrong length", at);
        if (!take_instruction(sorter, at, length, err))
            return false;
    }
    return sorter->blocks.count == 0 || error_set(err, "the SPIR-V module ends inside a function");
}

bool spirv_order_blocks(Buffer *out, Bytes module, Error *err) {
    Sorter sorter = {.module = module, .wide_type = UINT32_MAX, .out = out};
    sorter.bound = word(&sorter, BOUND_WORD);
    if (module.size / WORD < HEADER_WORDS || sorter.bound == 0 || sorter.bound > LARGEST_BOUND)
        return error_set(err, "the SPIR-V module's header is damaged");
    sorter.ids = calloc(sorter.bound, sizeof *sorter.ids);
    bool ok = sorter.ids ? take_instructions(&sorter, err) : error_no_memory(err);
    VECTOR_FREE(&sorter.blocks);
    free(sorter.ids);
    return ok && buffer_check(out, err);
}

#include "isa/opcode.h"

#include <pthread.h>
#include <string.h>

static const Opcode opcodes[] = {
#define ROW(row, ...) {.name = #row, .id = OP_##row, __VA_ARGS__},
#include "isa/rows/all.def"
#undef ROW
};

// A hash table of the rows' numbers, in which OP_unknown marks a free place.
enum { PLACES = 8192 };
static uint16_t by_name[PLACES];
_Static_assert(OP_unknown == 0 && OPCODE_COUNT < PLACES / 2, "the table needs free places");

static uint16_t *place_of(const char *name) {
    unsigned place = 0;
    for (const char *at = name; *at; at++)
        place = place * 33 + (unsigned char)*at;
    while (by_name[place % PLACES] && strcmp(opcodes[by_name[place % PLACES]].name, name) != 0)
        place += 97;
    return &by_name[place % PLACES];
}

static void index_names(void) {
    for (unsigned id = 1; id < OPCODE_COUNT; id++)
        *place_of(opcodes[id].name) = (uint16_t)id;
}

const Opcode *opcode_at(OpcodeId id) {
    return &opcodes[id];
}

const Opcode *opcode_named(const char *name) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, index_names);
    return &opcodes[*place_of(name)];
}

unsigned element_bits(Element element) {
    static const uint8_t bits[] = {
        [ELEMENT_F64] = 64,  [ELEMENT_F32] = 32, [ELEMENT_XF32] = 32,  [ELEMENT_F16] = 16,
        [ELEMENT_BF16] = 16, [ELEMENT_FP8] = 8,  [ELEMENT_BF8] = 8,    [ELEMENT_FP6] = 6,
        [ELEMENT_BF6] = 6,   [ELEMENT_FP4] = 4,  [ELEMENT_F8F6F4] = 8, [ELEMENT_I32] = 32,
        [ELEMENT_I8] = 8,    [ELEMENT_U8] = 8,   [ELEMENT_I4] = 4,     [ELEMENT_U4] = 4};
    return bits[element];
}

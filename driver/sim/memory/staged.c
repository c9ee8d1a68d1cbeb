#include "sim/memory/staged.h"

// Lanes lie side by side from M0. Bytes and shorts are widened to a word, and the instruction's offset counts
// here too.
static bool reach_own_lds(const Access *access, AccessKind kind) {
    Wave *wave = access->wave;
    Access own = *access;
    own.kind = kind;
    own.size = GREATER(access->size, 4);
    own.flags = 0;
    own.result = kind == ACCESS_LOAD ? STAGED_DATA : NO_REGISTER;
    own.data = kind == ACCESS_LOAD ? NO_REGISTER : STAGED_DATA;
    Lanes addresses;
    FOR_LANES(lane)
        addresses.lane[lane] = lane * (access->size > 4 ? 16 : 4);
    uint32_t start =
        (wave->s[SGPR_M0] & 0x3fffc) + (uint32_t)access->instruction->operation.memory.offsets[0];
    return access->instruction->reach->lds(&own, wave_exec(wave), &addresses, start);
}

static void move_through_lds(Access *access, Perform *perform) {
    uint64_t lanes = wave_exec(access->wave);
    if (access->kind == ACCESS_LOAD) {
        access->result = STAGED_DATA;
        (void)(perform(access, lanes, 0) && reach_own_lds(access, ACCESS_STORE));
    } else if (reach_own_lds(access, ACCESS_LOAD)) {
        // The hardware adds each lane's place in memory as the descriptor says.
        access->data = STAGED_DATA;
        (void)perform(access, lanes, 0);
    }
}

static void move_block(Access *access, Perform *perform) {
    uint16_t *named = access->kind == ACCESS_LOAD ? &access->result : &access->data;
    uint16_t first = *named;
    const Operand *address = &access->instruction->operation.operands[SLOT_ADDRESS];
    uint64_t replaced = (uint64_t)access->wave->s[SGPR_M0] << 1; // from the register before the first
    unsigned at = address->index + 1U - first;
    if (access->kind == ACCESS_LOAD && at <= 32 && replaced >> at & low_bits(address->count)) {
        wave_fail(access->wave, access->instruction, LAUNCH_UNKNOWN_INSTRUCTION,
                  "the simulator does not model a block load that replaces its own address");
        return;
    }
    FOR_ACTIVE_LANES(word, access->wave->s[SGPR_M0]) {
        *named = (uint16_t)(first + word);
        if (!perform(access, wave_exec(access->wave), 4 * (int32_t)word))
            return;
    }
}

// Element `index` of what a lane has loaded.
static uint32_t loaded_element(const Wave *wave, unsigned lane, unsigned index, unsigned bits) {
    const Lanes *word = &wave->v[STAGED_DATA + index * bits / 32];
    return (uint32_t)unsigned_field(word[0].lane[lane] | (uint64_t)word[1].lane[lane] << 32,
                                    index * bits % 32, bits);
}

// A group of lanes reads a matrix row by row, and each is left with one column. That is 16 lanes in LDS and 8
// in global memory, where wave64 loads with its lower half and gives the later rows to the upper.
static void load_transposed(Access *access, Perform *perform) {
    Wave *wave = access->wave;
    bool is_global = access->instruction->instruction_class != CLASS_LDS;
    if (is_global && wave_exec(wave) == 0)
        return;
    if (wave_exec(wave) != wave->all_lanes) {
        wave_fail(wave, access->instruction, LAUNCH_UNKNOWN_INSTRUCTION,
                  "a transposing read needs every lane active");
        return;
    }
    Lanes *result = &wave->v[access->result];
    unsigned loading = is_global ? 32 : LANES, columns = is_global ? 8 : 16;
    unsigned bits = access->instruction->operation.opcode->access.transposed_bits;
    unsigned loaded = access->size * 8 / bits, rows = loaded * loading / wave->lanes;
    access->result = STAGED_DATA;
    if (!perform(access, low_bits(loading), 0))
        return;
    for (unsigned lane = 0; lane < wave->lanes; lane++) {
        uint32_t words[5] = {0};
        for (unsigned row = 0; row < rows; row++) {
            unsigned item = (lane / loading * rows + row) * columns + lane % columns;
            uint64_t element =
                loaded_element(wave, lane % loading / columns * columns + item / loaded, item % loaded, bits);
            words[row * bits / 32] |= (uint32_t)(element << row * bits % 32);
            words[row * bits / 32 + 1] |= (uint32_t)(element << row * bits % 32 >> 32);
        }
        for (unsigned word = 0; word < rows * bits / 32; word++)
            result[word].lane[lane] = words[word];
    }
}

void staged_execute(Wave *wave, const Instruction *instruction, Perform *perform) {
    Access access = access_of(wave, instruction);
    uint64_t flags = instruction->operation.flags;
    (flags & LDS_DATA ? move_through_lds : flags & BLOCK ? move_block : load_transposed)(&access, perform);
}

// The uninit check, where it meets memory: which bits were written, and where a doubted value may go.
#include <stdlib.h>
#include <string.h>

#include "checks/checks.h"
#include "checks/poison.h"
#include "sim/observer.h"

// A group's LDS, a wave's scratch, or a region.
typedef struct {
    uint8_t *written;  // for each byte, the bits that were; NULL where everything counts as written
    uint32_t *origins; // for each word of LDS and scratch
} Area;

typedef struct {
    bool *lacks_memory; // the dispatch's
    Poison poison;
    Area lds, scratch[MOST_WAVES];
} GroupMemory;

// One lane's bytes.
typedef struct {
    Poison *poison;
    const Access *access;
    Area area;
    unsigned lane;
    uint64_t offset;
} Spot;

static unsigned decoded(const void **note, const Instruction *instruction, const DecodeSetting *setting) {
    const Operation *operation = &instruction->operation;
    InstructionClass kind = instruction->instruction_class;
    bool is_vector = (kind == CLASS_VECTOR_ALU || kind == CLASS_VECTOR_MEMORY || kind == CLASS_LDS) &&
                     operation->opcode->family != FAMILY_WAVE_SYNC;
    RegisterUses *uses = is_vector ? arena_alloc(setting->arena, 1, sizeof *uses) : NULL;
    if (uses)
        *uses = register_uses(operation, setting->lanes);
    *note = uses;
    return (uses ? 1U << EVENT_AROUND : 0) |
           (operation_access(operation) != ACCESS_NONE ? 1U << EVENT_ACCESS : 0);
}

// A scalar load may run to the end of the last word.
static size_t region_note_size(const SimRegion *region) {
    return region->starts_unwritten ? region->size + sizeof(uint32_t) : 0;
}

static void host_wrote(void *written, uint64_t offset, uint64_t size, bool is_written) {
    memset((uint8_t *)written + offset, is_written ? UINT8_MAX : 0, size);
}

static void *start_dispatch(Dispatch *dispatch, Error *err) {
    (void)dispatch;
    bool *lacks_memory = calloc(1, sizeof *lacks_memory);
    if (!lacks_memory)
        (void)error_no_memory(err);
    return lacks_memory;
}

static bool end_dispatch(void *lacks_memory) {
    bool is_complete = !*(bool *)lacks_memory;
    free(lacks_memory);
    return is_complete;
}

static bool make_area(Area *area, size_t size) {
    area->origins = size > 0 ? calloc(size, 2) : NULL;
    area->written = area->origins ? (uint8_t *)area->origins + size : NULL;
    return size == 0 || area->origins;
}

static void end_group(void *group_state) {
    GroupMemory *state = group_state;
    *state->lacks_memory |= state->poison.lacks_memory;
    poison_end(&state->poison);
    free(state->lds.origins);
    for (unsigned i = 0; i < MOST_WAVES; i++)
        free(state->scratch[i].origins);
    free(state);
}

static void *start_group(void *lacks_memory, Group *group) {
    const Wave *wave = group->waves[0];
    GroupMemory *state = calloc(1, sizeof *state);
    if (!state)
        return NULL;
    state->lacks_memory = lacks_memory;
    bool ok = poison_start(&state->poison, group->wave_count) && make_area(&state->lds, wave->lds_size);
    for (unsigned i = 0; ok && i < group->wave_count; i++)
        ok = make_area(&state->scratch[i], (size_t)wave->scratch_size * wave->lanes);
    if (!ok)
        end_group(state);
    return ok ? state : NULL;
}

static void run_instruction(void *group_state, Wave *wave, const Instruction *instruction, const void *uses) {
    Poison *poison = &((GroupMemory *)group_state)->poison;
    if (poison->waves[wave->number].doubted_count > 0)
        poison_run(poison, wave, instruction, uses);
    else
        wave_run(wave, instruction);
}

static WavePoison *wave_poison(const Spot *spot) {
    return &spot->poison->waves[spot->access->wave->number];
}

// Padding, like the fourth element of a 3-vector, follows data within a block of its type's alignment.
static bool looks_like_padding(const Area *area, uint64_t offset) {
    enum { WIDEST_PADDED = 32 }; // double3
    for (uint64_t at = offset - LESSER(offset, WIDEST_PADDED - 1); at < offset; at++)
        if (area->written[at])
            return true;
    return false;
}

static uint32_t origin_at(const Spot *spot, unsigned at) {
    const Access *access = spot->access;
    uint64_t offset = spot->offset + at;
    if (spot->area.origins && spot->area.origins[offset / 4])
        return spot->area.origins[offset / 4];
    Origin origin = {party_of("read", access->wave, spot->lane, access->instruction), access->space,
                     access_place(access, offset),
                     access->space == SPACE_GLOBAL || looks_like_padding(&spot->area, offset)};
    return poison_add_origin(spot->poison, &origin);
}

static void report_at_once(const Spot *spot) {
    uint32_t origin = origin_at(spot, 0);
    if (origin)
        poison_report(spot->poison, spot->access->wave, spot->access->instruction, spot->lane, origin, NULL);
}

// The bits of the result that the access replaces become trusted.
static void trust_result(const Spot *spot) {
    const Access *access = spot->access;
    WavePoison *poison = wave_poison(spot);
    unsigned halves = access->flags & (LOW_HALF | HIGH_HALF)
                          ? access->instruction->operation.operands[SLOT_RESULT].halves
                          : BOTH_HALVES;
    uint32_t kept = halves == HALF_LOW ? 0xffff0000 : halves == HALF_HIGH ? 0xffff : 0;
    for (unsigned index = access->result;
         access->result != NO_REGISTER && index < access->result + (access->size + 3) / 4; index++) {
        if (!poison->is_doubted[index])
            continue;
        FOR_ACTIVE_LANES(lane, access->lanes)
            poison->doubt[index].lane[lane] &= kept;
        poison_recount(poison, index);
    }
}

static void load_doubted(const Spot *spot) {
    const Access *access = spot->access;
    WavePoison *poison = wave_poison(spot);
    const uint8_t *written = spot->area.written + spot->offset;
    uint32_t origin = 0;
    for (unsigned at = 0; at < access->size; at++) {
        unsigned index = access->result + at / 4;
        origin = at % 4 ? origin : 0;
        if (written[at] == UINT8_MAX || (!origin && !(origin = origin_at(spot, at))))
            continue;
        *access_byte(access, poison_open(poison, index), spot->lane, at % 4) = (uint8_t)~written[at];
        poison->origins[index].lane[spot->lane] = origin;
    }
}

static bool is_all_written(const Access *access, const uint8_t *written) {
    uint32_t all = UINT32_MAX;
    const uint32_t *offsets = access->offsets->lane;
    written += access->origin;
    for (unsigned at = 0; at + 4 <= access->size; at += 4) {
        if (access->lanes == access->wave->all_lanes) {
            for (unsigned lane = 0, count = access->wave->lanes; lane < count; lane += 2)
                all &= load_u32(written + at + offsets[lane]) & load_u32(written + at + offsets[lane + 1]);
        } else {
            FOR_ACTIVE_LANES(lane, access->lanes)
                all &= load_u32(written + at + offsets[lane]);
        }
    }
    FOR_ACTIVE_LANES(lane, access->size < 4 ? access->lanes : 0)
        all &= (written[offsets[lane]] & written[offsets[lane] + access->size - 1]) | ~0xffU;
    return all == UINT32_MAX;
}

static void check_load(Spot *spot) {
    const Access *access = spot->access;
    trust_result(spot);
    if (!spot->area.written || is_all_written(access, spot->area.written))
        return;
    FOR_ACTIVE_LANES(lane, access->lanes) {
        spot->lane = (unsigned)lane;
        spot->offset = access_offset(access, lane);
        // Doubt is not followed through a conversion, or into a scalar register. A scalar load is often
        // widened, so only its first byte is surely wanted.
        bool is_scalar = access->result == NO_REGISTER;
        if (!spot->area.written[spot->offset] &&
            (access->flags & FORMATTED || (is_scalar && !looks_like_padding(&spot->area, spot->offset))))
            report_at_once(spot);
        else if (!is_scalar)
            load_doubted(spot);
    }
}

static void store_doubted(const Spot *spot, bool is_update) {
    const Access *access = spot->access;
    WavePoison *poison = wave_poison(spot);
    for (unsigned at = 0; at < access->size; at++) {
        unsigned index = access->data + at / 4;
        uint8_t doubt =
            poison->is_doubted[index] ? *access_byte(access, &poison->doubt[index], spot->lane, at % 4) : 0;
        if (!doubt)
            continue;
        uint32_t origin = poison->origins[index].lane[spot->lane];
        bool is_copy = !(origin & ORIGIN_COMPUTED) && poison_origin(spot->poison, origin)->may_be_copied;
        if (is_update || (access->space == SPACE_GLOBAL && !is_copy)) {
            poison_report(spot->poison, access->wave, access->instruction, spot->lane, origin, "stored");
        } else if (spot->area.written) {
            spot->area.written[spot->offset + at] = (uint8_t)~doubt;
            if (spot->area.origins)
                spot->area.origins[(spot->offset + at) / 4] = origin;
        }
    }
}

static void check_write(Spot *spot) {
    const Access *access = spot->access;
    bool is_update = access->kind == ACCESS_ATOMIC && !(access->instruction->operation.flags & EXCHANGES);
    bool has_doubt = wave_poison(spot)->doubted_count > 0;
    uint8_t *written = spot->area.written;
    FOR_ACTIVE_LANES(lane, written || has_doubt ? access->lanes : 0) {
        spot->lane = (unsigned)lane;
        spot->offset = access_offset(access, lane);
        if (is_update && written && !written[spot->offset])
            report_at_once(spot);
        if (written && access->size == 4)
            memset(written + spot->offset, UINT8_MAX, 4); // a constant size spares the call
        else if (written)
            memset(written + spot->offset, UINT8_MAX, access->size);
        if (has_doubt)
            store_doubted(spot, is_update);
    }
    trust_result(spot); // only now, as it may replace its data
}

static void check_access(void *group_state, const Access *access, void *region_note) {
    GroupMemory *state = group_state;
    Spot spot = {&state->poison, access, .area = {region_note, NULL}};
    if (access->space == SPACE_LDS || access->space == SPACE_SCRATCH)
        spot.area = access->space == SPACE_LDS ? state->lds : state->scratch[access->wave->number];
    (access->kind == ACCESS_LOAD ? check_load : check_write)(&spot);
}

const Observer uninit_observer = {.decoded = decoded,
                                  .needs_one_thread = true,
                                  .region_note_size = region_note_size,
                                  .host_wrote = host_wrote,
                                  .dispatch_start = start_dispatch,
                                  .dispatch_end = end_dispatch,
                                  .group_start = start_group,
                                  .group_end = end_group,
                                  .around = run_instruction,
                                  .access = check_access};

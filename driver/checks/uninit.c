// The uninit check, where it meets memory: which bits were written, and where a doubted value may go.
#include <stdlib.h>
#include <string.h>

#include "checks/checks.h"
#include "checks/copies.h"
#include "sim/observer.h"

// A group's LDS, a wave's scratch, or a region.
typedef struct {
    uint8_t *written;  // for each byte, the bits that were; NULL where everything counts as written
    uint32_t *origins; // for each word of LDS and scratch
} Area;

typedef struct {
    bool lacks_memory;
    ElementSizes element_sizes;
} DispatchMemory;

enum { MOST_CALLS = 32, STACK_POINTER = 32, RETURN_ADDRESS = 30 };

typedef struct {
    Area area;
    uint64_t returns[MOST_CALLS];
    unsigned depth;
    uint64_t top; // of what was written, within a lane's share
} Stack;

typedef struct {
    DispatchMemory *dispatch;
    Poison poison;
    Copies copies;
    Area lds;
    unsigned wave_count;
    Stack stacks[];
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
    bool may_matter =
        !(operation->flags & (WAITS | BARRIER | ENDS)) && operation->opcode->family != FAMILY_WAVE_SYNC;
    RegisterUses *uses = may_matter ? arena_alloc(setting->arena, 1, sizeof *uses) : NULL;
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
    DispatchMemory *state = calloc(1, sizeof *state);
    if (!state)
        (void)error_no_memory(err);
    return state;
}

static bool end_dispatch(void *dispatch_state) {
    DispatchMemory *state = dispatch_state;
    bool is_complete = !state->lacks_memory;
    VECTOR_FREE(&state->element_sizes);
    free(state);
    return is_complete;
}

static bool make_area(Area *area, size_t size) {
    area->origins = size > 0 ? calloc(size, 2) : NULL;
    area->written = area->origins ? (uint8_t *)area->origins + size : NULL;
    return size == 0 || area->origins;
}

static void end_group(void *group_state) {
    GroupMemory *state = group_state;
    copies_end(&state->copies, &state->poison);
    state->dispatch->lacks_memory |= state->poison.lacks_memory;
    poison_end(&state->poison);
    free(state->lds.origins);
    for (unsigned i = 0; i < state->wave_count; i++)
        free(state->stacks[i].area.origins);
    free(state);
}

static void *start_group(void *dispatch_state, Group *group) {
    const Wave *wave = group->waves[0];
    GroupMemory *state = calloc(1, sizeof *state + group->wave_count * sizeof(Stack));
    if (!state)
        return NULL;
    state->dispatch = dispatch_state;
    state->wave_count = group->wave_count;
    bool ok = poison_start(&state->poison, group) && make_area(&state->lds, wave->lds_size) &&
              copies_start(&state->copies, &state->dispatch->element_sizes, group->wave_count);
    for (unsigned i = 0; ok && i < group->wave_count; i++)
        ok = make_area(&state->stacks[i].area, (size_t)wave->scratch_size * wave->lanes);
    if (!ok)
        end_group(state);
    return ok ? state : NULL;
}

// Where scratch is reached through a buffer, the stack pointer counts the bytes of the whole wave.
static void forget_frames(Stack *stack, const Wave *wave) {
    bool counts_wave = wave->group->dispatch->descriptor.properties & PROPERTY_SCRATCH_BUFFER;
    uint64_t from = align_up(wave->s[STACK_POINTER] / (counts_wave ? wave->lanes : 1), 4);
    for (uint64_t lane = 0; from < stack->top && lane < wave->lanes; lane++) {
        uint64_t start = lane * wave->scratch_size + from;
        memset(stack->area.written + start, 0, stack->top - from);
        memset(stack->area.origins + start / 4, 0, (stack->top - from) / 4 * sizeof(uint32_t));
    }
    stack->top = LESSER(stack->top, from);
}

// Only calls in the compiler's convention have its stack pointer.
static void follow_call(Stack *stack, const Wave *wave, const Instruction *instruction) {
    const Operation *operation = &instruction->operation;
    if (operation->flags & CALLS) {
        if (operation->operands[SLOT_RESULT].index == RETURN_ADDRESS && stack->depth < MOST_CALLS)
            stack->returns[stack->depth++] = instruction->address + instruction->size;
    } else if (stack->depth > 0 && wave->state != WAVE_FAILED &&
               wave->next->address == stack->returns[stack->depth - 1]) {
        stack->depth--;
        forget_frames(stack, wave);
    }
}

static void run_instruction(void *group_state, Wave *wave, const Instruction *instruction, const void *uses) {
    GroupMemory *state = group_state;
    WavePoison *own = &state->poison.waves[wave->number];
    if (wave->mode & MODE_INDEXES ||
        instruction->operation.flags & INDEXES) { // reaches what it does not name
        poison_trust_all(own);
        memset(own->fresh_lanes, 0, sizeof own->fresh_lanes);
    }
    poison_touch_fresh(&state->poison, wave, instruction, uses);
    if (own->doubted_count > 0)
        poison_run(&state->poison, wave, instruction, uses);
    else
        wave_run(wave, instruction);
    if (instruction->operation.flags & (CALLS | JUMPS))
        follow_call(&state->stacks[wave->number], wave, instruction);
}

static WavePoison *wave_poison(const Spot *spot) {
    return &spot->poison->waves[spot->access->wave->number];
}

static uint32_t origin_at(const Spot *spot, unsigned at) {
    const Access *access = spot->access;
    uint64_t offset = spot->offset + at;
    if (spot->area.origins && spot->area.origins[offset / 4])
        return spot->area.origins[offset / 4];
    Origin origin = {party_of("read", access->wave, spot->lane, access->instruction), access->space,
                     access_place(access, offset)};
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
        if (!poison->doubted_lanes[index])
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

static void load_doubted_scalars(const Spot *spot) {
    const Operand *result = &spot->access->instruction->operation.operands[SLOT_RESULT];
    for (unsigned at = 0; result->kind == OPERAND_SGPR && at < spot->access->size; at += 4) {
        uint32_t written = UINT32_MAX;
        memcpy(&written, spot->area.written + spot->offset + at, LESSER(spot->access->size - at, 4));
        if (written != UINT32_MAX && result->index + at / 4 < SGPR_EXEC)
            poison_set_scalar(wave_poison(spot), result->index + at / 4, ~written, origin_at(spot, at));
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
        if (access->flags & FORMATTED && !spot->area.written[spot->offset])
            report_at_once(spot); // doubt is not followed through a conversion
        else if (access->result == NO_REGISTER)
            load_doubted_scalars(spot);
        else
            load_doubted(spot);
    }
    for (unsigned at = 0; access->result != NO_REGISTER && at < access->size; at += 4)
        if (wave_poison(spot)->doubted_lanes[access->result + at / 4])
            poison_recount(wave_poison(spot), access->result + at / 4);
}

// Returns whether it copies bytes that deserve a closer look. A runtime's own kernels copy whole buffers.
static bool store_doubted(const Spot *spot, bool is_update) {
    const Access *access = spot->access;
    WavePoison *poison = wave_poison(spot);
    bool has_runtime = access->wave->group->dispatch->sim->code.config.checks.acts_as_card;
    bool is_copying = false;
    for (unsigned at = 0; at < access->size; at++) {
        unsigned index = access->data + at / 4;
        uint8_t doubt = poison->doubted_lanes[index]
                            ? *access_byte(access, &poison->doubt[index], spot->lane, at % 4)
                            : 0;
        if (!doubt)
            continue;
        uint32_t origin = poison->origins[index].lane[spot->lane];
        if (is_update || (access->space == SPACE_GLOBAL && origin & ORIGIN_COMPUTED)) {
            poison_report(spot->poison, access->wave, access->instruction, spot->lane, origin, "stored");
            continue;
        }
        is_copying |= !has_runtime || poison_origin(spot->poison, origin)->space != SPACE_GLOBAL;
        if (spot->area.written)
            spot->area.written[spot->offset + at] = (uint8_t)~doubt;
        if (spot->area.origins)
            spot->area.origins[(spot->offset + at) / 4] = origin;
    }
    return is_copying;
}

static uint64_t lanes_with_doubted_data(const Spot *spot) {
    const Access *access = spot->access;
    uint64_t lanes = 0;
    for (unsigned at = 0; access->data != NO_REGISTER && at < access->size; at += 4)
        lanes |= wave_poison(spot)->doubted_lanes[access->data + at / 4];
    return lanes;
}

static void check_write(GroupMemory *state, Spot *spot) {
    const Access *access = spot->access;
    bool is_update = access->kind == ACCESS_ATOMIC && !(access->instruction->operation.flags & EXCHANGES);
    uint64_t doubted = lanes_with_doubted_data(spot), copying = 0;
    uint8_t *written = spot->area.written;
    FOR_ACTIVE_LANES(lane, written ? access->lanes : access->lanes & doubted) {
        spot->lane = (unsigned)lane;
        spot->offset = access_offset(access, lane);
        if (is_update && written && !written[spot->offset])
            report_at_once(spot);
        if (written && access->size == 4)
            memset(written + spot->offset, UINT8_MAX, 4); // a constant size spares the call
        else if (written)
            memset(written + spot->offset, UINT8_MAX, access->size);
        if (doubted >> lane & 1)
            copying |= (uint64_t)store_doubted(spot, is_update) << lane;
    }
    Stack *stack = &state->stacks[access->wave->number];
    FOR_ACTIVE_LANES(lane, access->space == SPACE_SCRATCH ? access->lanes : 0)
        stack->top = GREATER(stack->top, access_place(access, access_offset(access, lane)) + access->size);
    if (access->space == SPACE_GLOBAL)
        copies_see_store(&state->copies, spot->poison, access, copying);
    trust_result(spot); // only now, as it may replace its data
}

static void check_access(void *group_state, const Access *access, void *region_note) {
    GroupMemory *state = group_state;
    Spot spot = {&state->poison, access, .area = {region_note, NULL}};
    if (access->space == SPACE_LDS || access->space == SPACE_SCRATCH)
        spot.area = access->space == SPACE_LDS ? state->lds : state->stacks[access->wave->number].area;
    if (access->kind == ACCESS_LOAD)
        check_load(&spot);
    else
        check_write(state, &spot);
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

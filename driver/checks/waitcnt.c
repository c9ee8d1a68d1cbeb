// The waitcnt check. The simulator's loads finish at once, so it keeps account of those that a GPU might not
// have finished yet.
#include <stdlib.h>
#include <string.h>

#include "checks/checks.h"
#include "isa/counters.h"
#include "isa/register_use.h"
#include "sim/finding.h"
#include "sim/observer.h"

typedef struct {
    const Instruction *instruction;
    uint64_t lanes;
    uint64_t ticket; // its place in the queue, from 1
    RegisterUse result;
    MemoryQueue queue;
} PendingLoad;

enum { MOST_PENDING = 255 };

// One wave's.
typedef struct {
    uint64_t issued[QUEUE_COUNT], finished[QUEUE_COUNT];
    uint8_t awaited[REGISTER_COUNT + REGISTER_SLACK]; // by how many of the loads
    unsigned count;
    PendingLoad items[MOST_PENDING];
} PendingLoads;

typedef struct {
    Counting counting;
    RegisterUses uses; // of the registers that a load can fill
} Note;

static unsigned decoded(const void **kept, const Instruction *instruction, const DecodeSetting *setting) {
    Note *note = arena_alloc(setting->arena, 1, sizeof *note);
    if (!note)
        return 0;
    *kept = note;
    note->counting = counting_of(&instruction->operation, setting->machine->generation);
    RegisterUses all = register_uses(&instruction->operation, setting->lanes);
    for (const RegisterUse *use = all.items; use < all.items + all.count; use++)
        if (use->first < FIRST_SCALAR + SGPR_M0 && !(instruction->operation.flags & BLOCK && use->count > 2))
            note->uses.items[note->uses.count++] = *use;
    return note->uses.count > 0 || note->counting.queue != QUEUE_NONE || note->counting.waits
               ? 1 << EVENT_BEFORE
               : 0;
}

static void *start_group(void *dispatch_state, Group *group) {
    (void)dispatch_state;
    PendingLoads *loads = malloc(group->wave_count * sizeof *loads);
    for (unsigned i = 0; loads && i < group->wave_count; i++)
        memset(&loads[i], 0, offsetof(PendingLoads, items));
    return loads;
}

static void forget(PendingLoads *loads, PendingLoad *load) {
    for (unsigned i = 0; i < load->result.count; i++)
        loads->awaited[load->result.first + i]--;
    *load = loads->items[--loads->count];
}

static void forget_finished(PendingLoads *loads) {
    for (unsigned i = loads->count; i-- > 0;)
        if (loads->items[i].ticket <= loads->finished[loads->items[i].queue])
            forget(loads, &loads->items[i]);
}

static void finish_all_but(PendingLoads *loads, MemoryQueue queue, unsigned allowed) {
    if (allowed != NO_WAIT && (queue != QUEUE_UNORDERED || allowed == 0) &&
        loads->issued[queue] - loads->finished[queue] > allowed) {
        loads->finished[queue] = loads->issued[queue] - allowed;
        forget_finished(loads);
    }
}

static uint64_t lanes_reached(const Wave *wave, const Instruction *instruction, const RegisterUse *use) {
    uint64_t exec = wave_exec(wave), flags = instruction->operation.flags;
    if (use->first >= FIRST_SCALAR)
        return UINT64_MAX;
    if (flags & INDEXES || (wave->mode & MODE_INDEXES && instruction->instruction_class == CLASS_VECTOR_ALU))
        return 0;
    if (flags & NAMED_LANE)
        return 1ULL << wave_read_source(wave, instruction, SLOT_B) % wave->lanes;
    return !(flags & FIRST_LANE) ? exec : exec ? exec & -exec : 1;
}

static void report(const Wave *wave, const Instruction *instruction, const RegisterUse *use,
                   const PendingLoad *load, uint64_t lanes) {
    Dispatch *dispatch = wave->group->dispatch;
    if (!finding_is_new(dispatch, CHECK_WAITCNT, load->instruction, instruction))
        return;
    Buffer cause = {0};
    register_add_name(&cause, GREATER(use->first, load->result.first));
    buffer_printf(&cause, " is %s before the wait for its load (%s)",
                  use->is_written ? "overwritten" : "read", counter_name(load->queue, wave->generation));
    unsigned lane = use->first >= FIRST_SCALAR ? LANES : (unsigned)__builtin_ctzll(lanes);
    Party loader = party_of("loaded", wave, lane, load->instruction);
    Party user = party_of(use->is_written ? "overwritten" : "read", wave, lane, instruction);
    finding_report(dispatch, CHECK_WAITCNT, buffer_text(&cause), &loader, &user);
    buffer_free(&cause);
}

static bool overlap(const RegisterUse *a, const RegisterUse *b) {
    return a->first < b->first + b->count && b->first < a->first + a->count && a->halves & b->halves;
}

static bool is_awaited(const PendingLoads *loads, const RegisterUse *use) {
    for (unsigned i = 0; i < use->count; i++)
        if (loads->awaited[use->first + i])
            return true;
    return false;
}

// The lanes whose result comes through each queue.
typedef struct {
    uint64_t lanes[QUEUE_COUNT];
    bool joins[QUEUE_COUNT];
} Route;

static uint64_t lanes_in_lds(const Wave *wave, const Instruction *instruction) {
    const Lanes *upper_address = &wave->v[instruction->operation.operands[SLOT_ADDRESS].index + 1];
    uint64_t lanes = 0;
    FOR_ACTIVE_LANES(lane, wave_exec(wave))
        lanes |= (uint64_t)(upper_address->lane[lane] == SIM_SHARED_APERTURE) << lane;
    return lanes;
}

// From gfx10 a flat access keeps its place in both queues. Before, the one that it does not use may count it
// off at once, and it is not in order with LDS instructions.
static void route_flat(Route *route, const Wave *wave, const Instruction *instruction) {
    bool keeps_order = wave->generation >= 10;
    MemoryQueue lds = keeps_order ? QUEUE_LDS : QUEUE_UNORDERED;
    route->joins[lds] = true;
    route->lanes[lds] = lanes_in_lds(wave, instruction);
    route->lanes[QUEUE_VECTOR] &= ~route->lanes[lds];
    if (!keeps_order && route->lanes[lds] && !route->lanes[QUEUE_VECTOR])
        route->joins[QUEUE_VECTOR] = false;
}

static Route route_of(const Wave *wave, const Instruction *instruction, const Counting *counting) {
    Route route = {0};
    if (counting->queue != QUEUE_NONE) {
        route.joins[counting->queue] = true;
        route.lanes[counting->queue] = counting->queue == QUEUE_UNORDERED ? UINT64_MAX : wave_exec(wave);
    }
    if (counting->is_flat)
        route_flat(&route, wave, instruction);
    return route;
}

static void check_use(PendingLoads *loads, const Wave *wave, const Instruction *instruction, const Note *note,
                      const RegisterUse *use) {
    uint64_t reached = lanes_reached(wave, instruction, use);
    Route route = route_of(wave, instruction, &note->counting);
    for (unsigned i = loads->count; i-- > 0;) {
        PendingLoad *load = &loads->items[i];
        uint64_t lanes = load->lanes & reached;
        if (use->is_written && load->queue != QUEUE_UNORDERED)
            lanes &= ~route.lanes[load->queue]; // the later load of one queue lands later
        if (lanes && overlap(use, &load->result)) {
            report(wave, instruction, use, load, lanes);
            forget(loads, load); // its other uses lack the same wait
        }
    }
}

static void remember(PendingLoads *loads, const PendingLoad *load) {
    if (loads->count == MOST_PENDING)
        return;
    loads->items[loads->count++] = *load;
    for (unsigned i = 0; i < load->result.count; i++)
        loads->awaited[load->result.first + i]++;
}

static void issue(PendingLoads *loads, const Wave *wave, const Instruction *instruction, const Note *note) {
    const RegisterUse *result = &note->uses.items[0];
    Route route = route_of(wave, instruction, &note->counting);
    for (MemoryQueue queue = QUEUE_VECTOR; queue < QUEUE_COUNT; queue++) {
        if (!route.joins[queue])
            continue;
        uint64_t ticket = ++loads->issued[queue];
        finish_all_but(loads, queue, counter_limit(queue, wave->generation));
        if (result->is_written && route.lanes[queue])
            remember(loads, &(PendingLoad){instruction, route.lanes[queue], ticket, *result, queue});
    }
}

static void check_instruction(void *group_state, Wave *wave, const Instruction *instruction,
                              const void *kept) {
    PendingLoads *loads = (PendingLoads *)group_state + wave->number;
    const Note *note = kept;
    for (unsigned i = 0; loads->count > 0 && i < note->uses.count; i++)
        if (is_awaited(loads, &note->uses.items[i]))
            check_use(loads, wave, instruction, note, &note->uses.items[i]);
    for (MemoryQueue queue = QUEUE_VECTOR; note->counting.waits && queue < QUEUE_COUNT; queue++)
        finish_all_but(loads, queue, note->counting.allowed[queue]);
    if (note->counting.queue != QUEUE_NONE || note->counting.is_flat)
        issue(loads, wave, instruction, note);
}

const Observer waitcnt_observer = {
    .decoded = decoded, .group_start = start_group, .group_end = free, .before = check_instruction};

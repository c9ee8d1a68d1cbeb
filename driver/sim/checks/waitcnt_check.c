#include "sim/checks/waitcnt_check.h"

#include "sim/alu/integer_math.h"
#include "sim/checks/finding.h"
#include "sim/checks/watch.h"

static unsigned generation_of(const Wave *wave) {
    return wave->group->dispatch->sim->code.machine.generation;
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
    uint64_t exec = wave_exec(wave);
    if (use->first >= FIRST_SCALAR)
        return UINT64_MAX;
    switch (instruction->watch->uses.reach) {
    case IN_FIRST_LANE: return exec ? exec & -exec : 1;
    case IN_NAMED_LANE: return 1ULL << scalar_read(wave, &instruction->operands[2]) % wave->lanes;
    case IN_INDEXED_REGISTER: return 0;
    default: return wave->indexes_vgprs && instruction->instruction_class == CLASS_VECTOR_ALU ? 0 : exec;
    }
}

static void report(const Wave *wave, const Instruction *instruction, const RegisterUse *use,
                   const PendingLoad *load, uint64_t lanes) {
    Dispatch *dispatch = wave->group->dispatch;
    if (!finding_is_new(dispatch, CHECK_WAITCNT, load->instruction, instruction))
        return;
    Buffer cause = {0};
    register_add_name(&cause, GREATER(use->first, load->result.first));
    buffer_printf(&cause, " is %s before the wait for its load (%s)",
                  use->is_written ? "overwritten" : "read", counter_name(load->queue, generation_of(wave)));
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
    const Lanes *upper_address = &wave->v[instruction->operands[2].index + 1];
    uint64_t lanes = 0;
    FOR_ACTIVE_LANES(lane, wave_exec(wave))
        lanes |= (uint64_t)(upper_address->lane[lane] == SIM_SHARED_APERTURE) << lane;
    return lanes;
}

// From gfx10 a flat access keeps its place in both queues. Before, the one that it does not use may count it
// off at once, and it is not in order with LDS instructions.
static void route_flat(Route *route, const Wave *wave, const Instruction *instruction) {
    bool keeps_order = generation_of(wave) >= 10;
    MemoryQueue lds = keeps_order ? QUEUE_LDS : QUEUE_UNORDERED;
    route->joins[lds] = true;
    route->lanes[lds] = lanes_in_lds(wave, instruction);
    route->lanes[QUEUE_VECTOR] &= ~route->lanes[lds];
    if (!keeps_order && route->lanes[lds] && !route->lanes[QUEUE_VECTOR])
        route->joins[QUEUE_VECTOR] = false;
}

static Route route_of(const Wave *wave, const Instruction *instruction) {
    const Counting *counting = &instruction->watch->counting;
    Route route = {0};
    if (counting->queue != QUEUE_COUNT) {
        route.joins[counting->queue] = true;
        route.lanes[counting->queue] = counting->queue == QUEUE_UNORDERED ? UINT64_MAX : wave_exec(wave);
    }
    if (counting->is_flat)
        route_flat(&route, wave, instruction);
    return route;
}

static void check_use(PendingLoads *loads, const Wave *wave, const Instruction *instruction,
                      const RegisterUse *use) {
    uint64_t reached = lanes_reached(wave, instruction, use);
    Route route = route_of(wave, instruction);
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

static void issue(PendingLoads *loads, const Wave *wave, const Instruction *instruction) {
    const RegisterUse *result = &instruction->watch->uses.items[0];
    Route route = route_of(wave, instruction);
    for (MemoryQueue queue = 0; queue < QUEUE_COUNT; queue++) {
        if (!route.joins[queue])
            continue;
        uint64_t ticket = ++loads->issued[queue];
        finish_all_but(loads, queue, counter_limit(queue, generation_of(wave)));
        if (result->is_written && route.lanes[queue])
            remember(loads, &(PendingLoad){instruction, route.lanes[queue], ticket, *result, queue});
    }
}

void waitcnt_check(PendingLoads *loads, const Wave *wave, const Instruction *instruction) {
    const Watch *watch = instruction->watch;
    for (unsigned i = 0; loads->count > 0 && i < watch->uses.count; i++)
        if (is_awaited(loads, &watch->uses.items[i]))
            check_use(loads, wave, instruction, &watch->uses.items[i]);
    for (MemoryQueue queue = 0; watch->counting.waits && queue < QUEUE_COUNT; queue++)
        finish_all_but(loads, queue, watch->counting.allowed[queue]);
    if (watch->counting.queue != QUEUE_COUNT || watch->counting.is_flat)
        issue(loads, wave, instruction);
}

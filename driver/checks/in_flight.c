// The part of the waitcnt check that follows memory, where the other follows registers. A barrier waits for
// no counter, so it does not order an access that is still under way. And a load into LDS arrives late even
// for its own wave.
#include <string.h>

#include "checks/checks.h"
#include "checks/fences.h"
#include "checks/liveness.h"
#include "isa/counters.h"
#include "sim/describe.h"
#include "sim/finding.h"
#include "sim/observer.h"

enum { FARTHEST = 200 }; // instructions to look ahead

// By the counter that a wait for it names.
typedef enum { WAY_LDS, WAY_INTO_LDS, WAY_STORE, WAY_COUNT } Way;

typedef struct {
    struct Note *note;
    uint32_t offsets[LANES];   // from `start`
    uint64_t start, low, high; // as describe_place takes them
    uint64_t lanes, ticket;
    const Instruction *instruction, *barrier; // that it crosses
    const Wave *wave;
    Way way;
    AccessKind kind;
    unsigned size;
} Flight;

typedef VECTOR(Flight) FlightList;

typedef struct {
    uint64_t issued[WAY_COUNT];
    FlightList flights;
    unsigned loads_into_lds;
} WaveFlights;

typedef struct Note {
    bool joins[WAY_COUNT];
    uint8_t allowed[WAY_COUNT];
    Way way;                              // of its own access, or WAY_COUNT when that needs no following
    bool arrives;                         // at a barrier
    const Instruction *_Atomic dead_from; // for a load: the last barrier after which it proved unused
} Note;

typedef struct {
    atomic_bool *lacks_memory; // the dispatch's
    const Note *note;          // of the instruction that is running
    unsigned wave_count;
    bool follows_stores;
    FlightList arriving, crossed; // those under way at the next barrier, and at the last
    WaveFlights waves[];
} GroupFlights;

static Note count(const Operation *operation, unsigned generation) {
    Counting counting = counting_of(operation, generation);
    StoreCounting stores = store_counting_of(operation, generation);
    return (Note){.joins = {counting.queue == QUEUE_LDS, counting.queue == QUEUE_VECTOR, stores.joins},
                  .allowed = {counting.waits ? counting.allowed[QUEUE_LDS] : NO_WAIT,
                              counting.waits ? counting.allowed[QUEUE_VECTOR] : NO_WAIT, stores.allowed},
                  .arrives = operation->flags & BARRIER && operation->opcode->id != OP_s_barrier_wait};
}

// Most LDS accesses are waited for a few instructions later, with nothing in between that matters here.
static bool is_soon_awaited(const Instruction *instruction, unsigned generation) {
    for (const Instruction *at = instruction + 1; at->size > 0 && at < instruction + FARTHEST; at++) {
        if (at->operation.flags & (BARRIER | BRANCHES | JUMPS | CALLS))
            return false;
        if (at->operation.flags & ENDS ||
            (at->operation.flags & WAITS && count(&at->operation, generation).allowed[WAY_LDS] == 0))
            return true;
    }
    return false;
}

static Way way_of(const Instruction *instruction, unsigned generation) {
    const Operation *operation = &instruction->operation;
    if (instruction->instruction_class == CLASS_LDS)
        return is_soon_awaited(instruction, generation) ? WAY_COUNT : WAY_LDS;
    if (instruction->instruction_class != CLASS_VECTOR_MEMORY)
        return WAY_COUNT;
    if (operation_access(operation) == ACCESS_LOAD)
        return operation->flags & LDS_DATA ? WAY_INTO_LDS : WAY_COUNT;
    return operation_access(operation) == ACCESS_STORE ? WAY_STORE : WAY_COUNT;
}

static unsigned decoded(const void **kept, const Instruction *instruction, const DecodeSetting *setting) {
    const Operation *operation = &instruction->operation;
    bool accesses =
        operation_access(operation) != ACCESS_NONE && instruction->instruction_class != CLASS_SCALAR_MEMORY;
    if (!accesses && !(operation->flags & (WAITS | BARRIER)) && operation->opcode->queue == QUEUE_NONE)
        return 0;
    Note *note = arena_alloc(setting->arena, 1, sizeof *note);
    if (!note)
        return 0;
    *note = count(operation, setting->machine->generation);
    note->way = accesses ? way_of(instruction, setting->machine->generation) : WAY_COUNT;
    *kept = note;
    return 1U << EVENT_BEFORE | (accesses ? 1U << EVENT_ACCESS : 0);
}

static void *start_dispatch(Dispatch *dispatch, Error *err) {
    (void)dispatch;
    atomic_bool *lacks_memory = calloc(1, sizeof *lacks_memory);
    if (!lacks_memory)
        (void)error_no_memory(err);
    return (void *)lacks_memory;
}

static bool end_dispatch(void *lacks_memory) {
    bool is_complete = !*(atomic_bool *)lacks_memory;
    free(lacks_memory);
    return is_complete;
}

// The global accesses of one compute unit stay in order.
static bool spans_compute_units(const Dispatch *dispatch) {
    enum { RSRC1_WGP_MODE = 1 << 29, RSRC3_TG_SPLIT = 1 << 16 };
    const Machine *machine = &dispatch->sim->code.machine;
    return machine->generation >= 10 ? dispatch->descriptor.rsrc1 & RSRC1_WGP_MODE
                                     : machine->packs_item_ids && dispatch->descriptor.rsrc3 & RSRC3_TG_SPLIT;
}

static void *start_group(void *lacks_memory, Group *group) {
    GroupFlights *flights = calloc(1, sizeof *flights + group->wave_count * sizeof(WaveFlights));
    if (flights) {
        flights->lacks_memory = lacks_memory;
        flights->wave_count = group->wave_count;
        flights->follows_stores = group->wave_count > 1 && spans_compute_units(group->dispatch);
    }
    return flights;
}

static void end_group(void *group_state) {
    GroupFlights *flights = group_state;
    for (unsigned i = 0; i < flights->wave_count; i++)
        VECTOR_FREE(&flights->waves[i].flights);
    VECTOR_FREE(&flights->arriving);
    VECTOR_FREE(&flights->crossed);
    free(flights);
}

static void land(WaveFlights *own, const Note *note, unsigned generation) {
    own->loads_into_lds = 0;
    for (size_t i = own->flights.count; i-- > 0;) {
        Flight *flight = &own->flights.items[i];
        unsigned limit = counter_limit(flight->way == WAY_LDS ? QUEUE_LDS : QUEUE_VECTOR, generation);
        if (own->issued[flight->way] - flight->ticket < LESSER(note->allowed[flight->way], limit))
            own->loads_into_lds += flight->way == WAY_INTO_LDS;
        else if (i < --own->flights.count)
            *flight = own->flights.items[own->flights.count];
    }
}

static void before_instruction(void *group_state, Wave *wave, const Instruction *instruction,
                               const void *kept) {
    enum { MOST_FLIGHTS = 4 * 64 };
    GroupFlights *flights = group_state;
    WaveFlights *own = &flights->waves[wave->number];
    const Note *note = flights->note = kept;
    for (Way way = 0; way < WAY_COUNT; way++)
        own->issued[way] += note->joins[way];
    if (instruction->operation.flags & (WAITS | BARRIER) || own->flights.count > MOST_FLIGHTS)
        land(own, note, wave->generation);
    for (size_t i = 0; note->arrives && i < own->flights.count; i++) {
        own->flights.items[i].barrier = instruction;
        if (!VECTOR_PUSH(&flights->arriving, own->flights.items[i]))
            *flights->lacks_memory = true;
    }
}

static void pass_barrier(void *group_state, const Group *group) {
    (void)group;
    GroupFlights *flights = group_state;
    FlightList spare = flights->crossed;
    flights->crossed = flights->arriving;
    flights->arriving = spare;
    flights->arriving.count = 0;
}

static void describe_flight(Flight *flight, const Access *access) {
    flight->start = access_place(access, access->origin);
    flight->low = UINT64_MAX;
    flight->high = 0;
    memcpy(flight->offsets, access->offsets->lane, access->wave->lanes * sizeof *flight->offsets);
    FOR_ACTIVE_LANES(lane, access->lanes) {
        flight->low = LESSER(flight->low, flight->start + flight->offsets[lane]);
        flight->high = GREATER(flight->high, flight->start + flight->offsets[lane] + access->size);
    }
    flight->lanes = access->lanes;
    flight->instruction = access->instruction;
    flight->barrier = NULL;
    flight->wave = access->wave;
    flight->kind = access->kind;
    flight->size = access->size;
}

static void report(const Flight *earlier, unsigned earlier_lane, const Flight *later, unsigned lane) {
    static const char *const deeds[] = {
        [ACCESS_LOAD] = "read", [ACCESS_STORE] = "written", [ACCESS_ATOMIC] = "updated"};
    Dispatch *dispatch = later->wave->group->dispatch;
    unsigned generation = later->wave->generation;
    if (!finding_is_new(dispatch, CHECK_WAITCNT, earlier->instruction, later->instruction))
        return;
    const char *counter = earlier->way == WAY_STORE && generation >= 10
                              ? generation >= 12 ? "storecnt" : "vscnt"
                              : counter_name(earlier->way == WAY_LDS ? QUEUE_LDS : QUEUE_VECTOR, generation);
    Buffer cause = {0};
    describe_place(&cause, dispatch, earlier->way == WAY_STORE ? SPACE_GLOBAL : SPACE_LDS,
                   later->start + later->offsets[lane]);
    buffer_printf(&cause, " is %s %s (%s)", deeds[later->kind],
                  earlier->wave == later->wave
                      ? "before the wait for its load"
                      : "after a barrier at which another wave had not waited for its access",
                  counter);
    Party one = party_of(deeds[earlier->kind], earlier->wave, earlier_lane, earlier->instruction);
    Party other = party_of(deeds[later->kind], later->wave, lane, later->instruction);
    finding_report(dispatch, CHECK_WAITCNT, buffer_text(&cause), &one, &other);
    buffer_free(&cause);
}

// LANES when no lane of the flight touches those bytes.
static unsigned lane_touching(const Flight *flight, uint64_t start, uint64_t end) {
    FOR_ACTIVE_LANES(lane, start < flight->high && end > flight->low ? flight->lanes : 0) {
        uint64_t own = flight->start + flight->offsets[lane];
        if (start < own + flight->size && own < end)
            return (unsigned)lane;
    }
    return LANES;
}

// The last round of a pipelined loop fetches what nothing uses.
static bool is_dead_load(const Flight *flight) {
    const Operand *result = &flight->instruction->operation.operands[SLOT_RESULT];
    if (flight->kind != ACCESS_LOAD || result->kind != OPERAND_VGPR || !flight->barrier)
        return false;
    if (flight->note->dead_from != flight->barrier &&
        load_may_be_used(flight->instruction, flight->barrier, flight->wave->lanes))
        return false;
    flight->note->dead_from = flight->barrier;
    return true;
}

static void compare(const Flight *earlier, const Flight *later) {
    if (earlier->low >= later->high || later->low >= earlier->high ||
        (earlier->kind == later->kind && earlier->kind != ACCESS_STORE))
        return;
    FOR_ACTIVE_LANES(lane, later->lanes) {
        uint64_t start = later->start + later->offsets[lane];
        unsigned other = lane_touching(earlier, start, start + later->size);
        if (other < LANES) {
            if (!is_dead_load(earlier))
                report(earlier, other, later, (unsigned)lane);
            return;
        }
    }
}

// Two global stores may hold the same value, which cannot be seen here.
static void compare_with_all(const GroupFlights *flights, const Flight *access, Space space, Way way) {
    const WaveFlights *own = &flights->waves[access->wave->number];
    for (size_t i = 0; i < flights->crossed.count; i++) {
        const Flight *earlier = &flights->crossed.items[i];
        if (earlier->wave != access->wave &&
            (earlier->way == WAY_STORE ? space == SPACE_GLOBAL && access->kind != ACCESS_STORE
                                       : space == SPACE_LDS))
            compare(earlier, access);
    }
    for (size_t i = 0;
         own->loads_into_lds > 0 && space == SPACE_LDS && way != WAY_INTO_LDS && i < own->flights.count; i++)
        if (own->flights.items[i].way == WAY_INTO_LDS)
            compare(&own->flights.items[i], access);
}

static void see_access(void *group_state, const Access *access, void *region_note) {
    (void)region_note;
    GroupFlights *flights = group_state;
    WaveFlights *own = &flights->waves[access->wave->number];
    Way way = flights->note->way;
    bool is_followed = way == WAY_STORE ? access->space == SPACE_GLOBAL && flights->follows_stores
                                        : way != WAY_COUNT && access->space == SPACE_LDS;
    if (access->space >= SPACE_SCRATCH ||
        (!is_followed && flights->crossed.count == 0 && own->loads_into_lds == 0))
        return;
    Flight flight;
    describe_flight(&flight, access);
    compare_with_all(flights, &flight, access->space, way);
    if (!is_followed)
        return;
    flight.way = way;
    flight.note = (Note *)flights->note;
    flight.ticket = own->issued[way];
    own->loads_into_lds += way == WAY_INTO_LDS;
    if (!VECTOR_PUSH(&own->flights, flight))
        *flights->lacks_memory = true;
}

const Observer in_flight_observer = {.decoded = decoded,
                                     .dispatch_start = start_dispatch,
                                     .dispatch_end = end_dispatch,
                                     .group_start = start_group,
                                     .group_end = end_group,
                                     .before = before_instruction,
                                     .access = see_access,
                                     .barrier_opened = pass_barrier};

// The race check: conflicting accesses that nothing orders. It runs on one thread, so nothing here needs a
// lock, and findings do not depend on timing.
#include <stdlib.h>
#include <string.h>

#include "checks/checks.h"
#include "checks/history.h"
#include "checks/ordering.h"
#include "sim/describe.h"
#include "sim/finding.h"
#include "sim/observer.h"

typedef struct {
    Dispatch *dispatch;
    GridOrder *order;
    VECTOR(Past) regions;
    bool lacks_memory;
} GridRaces;

typedef struct {
    GridRaces *grid;
    Ordering ordering;
    Past lds;
} GroupRaces;

// One lane's part in an access.
typedef struct {
    const Access *access;
    GroupRaces *races;
    unsigned lane_bits; // of an item's number
    unsigned wave;      // in its group
    unsigned lane;
    Touch touch;
    uint64_t offset; // of the cell
    const Instruction *reported;
} Visit;

static unsigned decoded(const void **note, const Instruction *instruction, const DecodeSetting *setting) {
    (void)note, (void)setting;
    Family family = instruction->operation.opcode->family;
    if (family == FAMILY_WAVE_SYNC)
        return 1 << EVENT_BEFORE | 1 << EVENT_AFTER;
    return operation_access(&instruction->operation) != ACCESS_NONE && family != FAMILY_SCRATCH
               ? 1 << EVENT_ACCESS
               : 0;
}

static void *start_dispatch(Dispatch *dispatch, Error *err) {
    if (dispatch->group_count > UINT32_MAX / (dispatch->group_waves * dispatch->lanes)) {
        (void)error_set(err, "the checks cannot follow 2^32 work-items: use a smaller grid");
        return NULL;
    }
    GridRaces *races = calloc(1, sizeof *races);
    if (races && (races->order = grid_order_create(dispatch))) {
        races->dispatch = dispatch;
        return races;
    }
    free(races);
    (void)error_no_memory(err);
    return NULL;
}

static bool end_dispatch(void *dispatch_state) {
    GridRaces *races = dispatch_state;
    bool is_complete = !races->lacks_memory;
    for (size_t i = 0; i < races->regions.count; i++)
        past_free(&races->regions.items[i]);
    VECTOR_FREE(&races->regions);
    free(races->order);
    free(races);
    return is_complete;
}

static void *start_group(void *dispatch_state, Group *group) {
    GridRaces *grid = dispatch_state;
    GroupRaces *races = malloc(sizeof *races);
    if (races)
        *races =
            (GroupRaces){grid, ordering_of_group(grid->order, group), {.size = group->waves[0]->lds_size}};
    return races;
}

static void end_group(void *group_state) {
    past_free(&((GroupRaces *)group_state)->lds);
    free(group_state);
}

// NULL without memory.
static Past *past_of(GroupRaces *races, const Access *access) {
    GridRaces *grid = races->grid;
    if (access->space == SPACE_LDS)
        return &races->lds;
    for (size_t i = grid->regions.count; i-- > 0;)
        if (grid->regions.items[i].address == access->region->address &&
            grid->regions.items[i].size == access->region->size)
            return &grid->regions.items[i];
    Past past = {access->region->address, access->region->size, NULL};
    return VECTOR_PUSH(&grid->regions, past) ? &grid->regions.items[grid->regions.count - 1] : NULL;
}

INLINE bool conflicts(const Visit *visit, const Touch *earlier) {
    return earlier->instruction && !ordering_holds(&visit->races->ordering, earlier->item >> visit->lane_bits,
                                                   earlier->time, visit->wave);
}

static Party party_at(const Visit *visit, const Touch *touch, AccessKind kind) {
    static const char *const deeds[] = {
        [ACCESS_LOAD] = "read", [ACCESS_STORE] = "written", [ACCESS_ATOMIC] = "updated atomically"};
    unsigned items = visit->races->ordering.group_waves << visit->lane_bits;
    return (Party){deeds[kind], touch->item / items, touch->item % items, touch->instruction};
}

static void report(Visit *visit, Touch earlier, AccessKind kind, const char *why) {
    Dispatch *dispatch = visit->races->grid->dispatch;
    bool repeats = visit->reported == earlier.instruction;
    visit->reported = earlier.instruction;
    if (repeats || !finding_is_new(dispatch, CHECK_RACE, earlier.instruction, visit->touch.instruction))
        return;
    Party one = party_at(visit, &earlier, kind);
    Party other = party_at(visit, &visit->touch, visit->access->kind);
    Buffer cause = {0};
    buffer_add_text(&cause, "two work-items access ");
    describe_place(&cause, dispatch, visit->access->space, access_place(visit->access, visit->offset));
    buffer_printf(&cause, " %s",
                  why                        ? why
                  : one.group == other.group ? "with no barrier or atomic between them"
                                             : "from different groups, with no atomic between them");
    finding_report(dispatch, CHECK_RACE, buffer_text(&cause), &one, &other);
    buffer_free(&cause);
}

INLINE void check_against(Visit *visit, const Touch *earlier, AccessKind kind) {
    if (__builtin_expect(conflicts(visit, earlier), false))
        report(visit, *earlier, kind, NULL);
}

INLINE void visit_read(Visit *visit, History *history) {
    if (!history->is_silent)
        check_against(visit, &history->write, ACCESS_STORE);
    check_against(visit, &history->update, ACCESS_ATOMIC);
    history->reads[conflicts(visit, &history->reads[0])] = visit->touch;
}

INLINE void check_readers(Visit *visit, const History *history) {
    for (size_t i = 0; i < COUNT_OF(history->reads); i++)
        check_against(visit, &history->reads[i], ACCESS_LOAD);
}

INLINE const uint8_t *stored_bytes(const Access *access, unsigned lane, unsigned at) {
    return access_byte(access, &access->wave->v[access->data], lane, at);
}

INLINE bool are_same(const uint8_t *a, const uint8_t *b, size_t unit) {
    return unit == 4 ? load_u32(a) == load_u32(b) : *a == *b;
}

// Lanes run in lockstep, so they race only within one instruction.
INLINE bool clashes_with_lane(const Visit *visit, const Touch *earlier, unsigned at, size_t unit) {
    const Access *access = visit->access;
    unsigned lane = earlier->item - (visit->touch.item - visit->lane);
    if (earlier->instruction != access->instruction || lane >= visit->lane || !(access->lanes >> lane & 1))
        return false;
    uint64_t its_at = visit->offset - access_offset(access, lane);
    return its_at < access->size && !are_same(stored_bytes(access, lane, (unsigned)its_at),
                                              stored_bytes(access, visit->lane, at), unit);
}

INLINE void visit_write(Visit *visit, History *history, unsigned at, size_t unit) {
    const Access *access = visit->access;
    bool is_silent = are_same(access->host + access->offsets->lane[visit->lane] + at,
                              stored_bytes(access, visit->lane, at), unit);
    bool is_unordered = conflicts(visit, &history->write);
    if (clashes_with_lane(visit, &history->write, at, unit))
        report(visit, history->write, ACCESS_STORE, "in one instruction, and store different values");
    if (is_unordered && !is_silent)
        report(visit, history->write, ACCESS_STORE, NULL);
    check_against(visit, &history->update, ACCESS_ATOMIC);
    if (!is_silent)
        check_readers(visit, history);
    // Storing a value again does not hide the store that changed it.
    bool repeats = history->write.instruction && !is_unordered && history->write.time == visit->touch.time;
    history->is_silent = is_silent && (!repeats || history->is_silent);
    history->write = visit->touch;
}

// Atomic loads and stores are often plain instructions. They meet exchanges, in locks and compare-and-swap
// loops, and updates by 0, which only read. So only other updates race with plain accesses.
static bool is_update(const Access *access, unsigned lane) {
    if (access->kind != ACCESS_ATOMIC || access->instruction->operation.flags & EXCHANGES)
        return false;
    const Lanes *data = &access->wave->v[access->data];
    return data[0].lane[lane] != 0 || (access->size == 8 && data[1].lane[lane] != 0);
}

static void visit_synchronising(Visit *visit, History *history) {
    const Touch *write = &history->write;
    if (is_update(visit->access, visit->lane)) {
        check_against(visit, write, ACCESS_STORE);
        check_readers(visit, history);
        history->update = visit->touch;
    } else if (write->instruction) {
        ordering_release_late(&visit->races->ordering, write->item >> visit->lane_bits, write->time,
                              visit->access->space);
        if (visit->access->kind != ACCESS_LOAD)
            history->is_silent = true; // the store's value is gone
    }
}

// ACCESS_ATOMIC stands for any access that synchronises. False without memory.
INLINE bool visit_lanes(Visit *visit, Past *past, uint64_t lanes, AccessKind kind) {
    const Access *access = visit->access;
    uint32_t first_item = (visit->races->ordering.first_wave + visit->wave) << visit->lane_bits;
    FOR_ACTIVE_LANES(lane, lanes) {
        visit->lane = (unsigned)lane;
        visit->touch.item = first_item | visit->lane;
        uint64_t start = access_offset(access, lane);
        unsigned size = (unsigned)LESSER(access->size, past->size - start);
        size_t unit = (start | size) % 4 ? 1 : 4;
        for (unsigned at = 0; at < size;) {
            uint64_t offset = visit->offset = start + at;
            HistoryPage *page = past_page(past, offset, unit);
            if (!page)
                return false;
            History *history =
                &page->cells[page->unit == 4 ? offset % HISTORY_PAGE / 4 : offset % HISTORY_PAGE];
            if (kind == ACCESS_ATOMIC)
                visit_synchronising(visit, history);
            else if (kind == ACCESS_LOAD)
                visit_read(visit, history);
            else
                visit_write(visit, history, at, page->unit);
            at += (unsigned)page->unit;
        }
    }
    return true;
}

static void check_access(void *group_state, const Access *access, void *region_note) {
    (void)region_note;
    GroupRaces *races = group_state;
    const Instruction *instruction = access->instruction;
    if (access->space >= SPACE_SCRATCH || (access->space == SPACE_GLOBAL && access->region->read_only))
        return;
    Past *past = past_of(races, access);
    Visit visit = {access, races, (unsigned)__builtin_ctz(access->wave->lanes), access->wave->number,
                   .touch = {instruction, races->grid->order->now, 0}};
    // It may be atomic or volatile.
    bool is_vector = instruction->instruction_class != CLASS_SCALAR_MEMORY;
    bool synchronises = access->kind == ACCESS_ATOMIC || instruction->operation.flags & BYPASSES_CACHE ||
                        (is_vector && instruction->is_in_idle_loop);
    bool had_memory = past && (synchronises ? visit_lanes(&visit, past, access->lanes, ACCESS_ATOMIC)
                               : access->kind == ACCESS_LOAD
                                   ? visit_lanes(&visit, past, access_distinct_lanes(access), ACCESS_LOAD)
                                   : visit_lanes(&visit, past, access->lanes, ACCESS_STORE));
    races->grid->lacks_memory |= !had_memory;
    if (synchronises && access->lanes && (access->kind == ACCESS_LOAD || access->result != NO_REGISTER))
        ordering_acquire(&races->ordering, visit.wave, access->space);
    if (synchronises && access->lanes && access->kind != ACCESS_LOAD)
        ordering_release(&races->ordering, visit.wave, access->space);
}

// A barrier or a semaphore of the whole GPU does both.
static void release(void *group_state, Wave *wave, const Instruction *instruction, const void *note) {
    (void)instruction, (void)note;
    ordering_release(&((GroupRaces *)group_state)->ordering, wave->number, SPACE_GLOBAL);
}

static void acquire(void *group_state, Wave *wave, const Instruction *instruction, const void *note) {
    (void)instruction, (void)note;
    ordering_acquire(&((GroupRaces *)group_state)->ordering, wave->number, SPACE_GLOBAL);
}

static void pass_barrier(void *group_state, const Group *group) {
    (void)group;
    ordering_pass_barrier(&((GroupRaces *)group_state)->ordering);
}

const Observer race_observer = {.decoded = decoded,
                                .needs_one_thread = true,
                                .dispatch_start = start_dispatch,
                                .dispatch_end = end_dispatch,
                                .group_start = start_group,
                                .group_end = end_group,
                                .before = release,
                                .after = acquire,
                                .access = check_access,
                                .barrier_opened = pass_barrier};

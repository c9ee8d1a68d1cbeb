#include "sim/checks/race.h"

#include "sim/alu/integer_math.h"
#include "sim/checks/ordering.h"

typedef struct {
    const Instruction *instruction; // NULL when there was none
    uint32_t time;
    uint32_t item; // numbered through the grid, in whole waves
} Touch;

// Of two readers that are not ordered, at least one is not the next writer.
typedef struct {
    Touch write, update, reads[2];
    bool is_silent; // the write stored what was there already, so no reader can tell when it came
} History;

enum { PAGE = 256 };

// It has a history for each word, until an access takes less than a word; then for each byte.
typedef struct HistoryPage {
    size_t unit;
    History cells[];
} HistoryPage;

// One lane's part in a transfer.
typedef struct {
    const Transfer *transfer;
    Shadow *shadow;
    Area *area;
    unsigned lane;
    unsigned lane_bits; // of an item's number
    Touch touch;
    uint64_t offset; // of the cell
    const Instruction *reported;
} Visit;

static size_t page_count(const Area *area) {
    return area->region.size / PAGE + 1;
}

void race_forget(Area *area) {
    for (size_t i = 0; area->past && i < page_count(area); i++)
        free(area->past[i]);
    free(area->past);
    area->past = NULL;
}

static HistoryPage *make_page(Shadow *shadow, Area *area, size_t index, size_t unit) {
    if (!area->past && !(area->past = shadow_allocate(shadow, page_count(area), sizeof(void *))))
        return NULL;
    HistoryPage *page = shadow_allocate(shadow, 1, sizeof *page + PAGE / unit * sizeof(History));
    if (!page)
        return NULL;
    page->unit = unit;
    for (size_t i = 0; area->past[index] && i < PAGE; i++)
        page->cells[i] = area->past[index]->cells[i / 4];
    free(area->past[index]);
    return area->past[index] = page;
}

INLINE bool conflicts(const Visit *visit, const Touch *earlier) {
    return earlier->instruction && !ordering_holds(visit->shadow->ordering, earlier->item >> visit->lane_bits,
                                                   earlier->time, visit->transfer->wave->number);
}

static Party party_at(const Visit *visit, const Touch *touch) {
    static const char *const deeds[] = {
        [ACCESS_LOAD] = "read", [ACCESS_STORE] = "written", [ACCESS_ATOMIC] = "updated atomically"};
    const Instruction *instruction = touch->instruction;
    const AccessRow *row = instruction->row;
    unsigned items = visit->shadow->group_waves << visit->lane_bits;
    return (Party){deeds[row ? row->kind : ACCESS_LOAD], touch->item / items, touch->item % items,
                   instruction};
}

static void report(Visit *visit, const Touch *earlier, const char *why) {
    Dispatch *dispatch = visit->shadow->dispatch;
    bool repeats = visit->reported == earlier->instruction;
    visit->reported = earlier->instruction;
    if (repeats || !finding_is_new(dispatch, CHECK_RACE, earlier->instruction, visit->touch.instruction))
        return;
    Party one = party_at(visit, earlier);
    Party other = party_at(visit, &visit->touch);
    Buffer cause = {0};
    buffer_add_text(&cause, "two work-items access ");
    shadow_describe(&cause, visit->shadow, visit->area, visit->offset);
    buffer_printf(&cause, " %s",
                  why                        ? why
                  : one.group == other.group ? "with no barrier or atomic between them"
                                             : "from different groups, with no atomic between them");
    finding_report(dispatch, CHECK_RACE, buffer_text(&cause), &one, &other);
    buffer_free(&cause);
}

INLINE void visit_read(Visit *visit, History *history) {
    if (!history->is_silent && conflicts(visit, &history->write))
        report(visit, &history->write, NULL);
    if (conflicts(visit, &history->update))
        report(visit, &history->update, NULL);
    history->reads[conflicts(visit, &history->reads[0])] = visit->touch;
}

static void check_readers(Visit *visit, const History *history) {
    for (size_t i = 0; i < COUNT_OF(history->reads); i++)
        if (conflicts(visit, &history->reads[i]))
            report(visit, &history->reads[i], NULL);
}

static const uint8_t *stored_bytes(const Transfer *transfer, unsigned lane, unsigned at) {
    return lane_byte(&transfer->wave->v[transfer->data], lane, at + transfer->skipped);
}

// Lanes run in lockstep, so they race only within one instruction.
static bool clashes_with_lane(const Visit *visit, const Touch *earlier, unsigned at, size_t size) {
    const Transfer *transfer = visit->transfer;
    unsigned lane = earlier->item - (visit->touch.item - visit->lane);
    if (earlier->instruction != transfer->instruction || lane >= visit->lane ||
        !(transfer->lanes >> lane & 1))
        return false;
    uintptr_t its_at = (uintptr_t)transfer->host[visit->lane] + at - (uintptr_t)transfer->host[lane];
    return its_at < transfer->size && memcmp(stored_bytes(transfer, lane, (unsigned)its_at),
                                             stored_bytes(transfer, visit->lane, at), size) != 0;
}

static void visit_write(Visit *visit, History *history, unsigned at, size_t size) {
    const Transfer *transfer = visit->transfer;
    bool is_silent = !memcmp(transfer->host[visit->lane] + at, stored_bytes(transfer, visit->lane, at), size);
    bool is_unordered = conflicts(visit, &history->write);
    if (clashes_with_lane(visit, &history->write, at, size))
        report(visit, &history->write, "in one instruction, and store different values");
    if (is_unordered && !is_silent)
        report(visit, &history->write, NULL);
    if (conflicts(visit, &history->update))
        report(visit, &history->update, NULL);
    if (!is_silent)
        check_readers(visit, history);
    // Storing a value again does not hide the store that changed it.
    bool repeats = history->write.instruction && !is_unordered && history->write.time == visit->touch.time;
    history->is_silent = is_silent && (!repeats || history->is_silent);
    history->write = visit->touch;
}

// Atomic loads and stores are often plain instructions. They meet exchanges, in locks and compare-and-swap
// loops, and updates by 0, which only read. So only other updates race with plain accesses.
static bool is_update(const Transfer *transfer, unsigned lane) {
    if (transfer->kind != ACCESS_ATOMIC || transfer->exchanges)
        return false;
    const Lanes *data = &transfer->wave->v[transfer->data];
    return data[0].lane[lane] != 0 || (transfer->size == 8 && data[1].lane[lane] != 0);
}

static void visit_synchronising(Visit *visit, History *history) {
    const Touch *write = &history->write;
    if (is_update(visit->transfer, visit->lane)) {
        if (conflicts(visit, write))
            report(visit, write, NULL);
        check_readers(visit, history);
        history->update = visit->touch;
    } else if (write->instruction) {
        ordering_release_late(visit->shadow->ordering, write->item >> visit->lane_bits, write->time,
                              visit->area->space);
        if (visit->transfer->kind != ACCESS_LOAD)
            history->is_silent = true; // the store's value is gone
    }
}

INLINE void visit_lane(Visit *visit, bool synchronises) {
    const Transfer *transfer = visit->transfer;
    Area *area = visit->area;
    uint64_t start = (uint64_t)(transfer->host[visit->lane] - area->region.host);
    unsigned size = (unsigned)LESSER(transfer->size, area->region.size - start);
    size_t unit = (start | size) % 4 ? 1 : 4;
    for (unsigned at = 0; at < size;) {
        uint64_t offset = visit->offset = start + at;
        HistoryPage *page = area->past ? area->past[offset / PAGE] : NULL;
        if ((!page || page->unit > unit) && !(page = make_page(visit->shadow, area, offset / PAGE, unit)))
            return;
        History *history = &page->cells[page->unit == 4 ? offset % PAGE / 4 : offset % PAGE];
        if (synchronises)
            visit_synchronising(visit, history);
        else if (transfer->kind == ACCESS_LOAD)
            visit_read(visit, history);
        else
            visit_write(visit, history, at, page->unit);
        at += (unsigned)page->unit;
    }
}

void race_check(const Transfer *transfer) {
    Wave *wave = transfer->wave;
    Ordering *ordering = wave->shadow->ordering;
    bool synchronises = transfer->kind == ACCESS_ATOMIC || transfer->instruction->synchronises;
    Visit visit = {transfer, wave->shadow, .lane_bits = (unsigned)__builtin_ctz(wave->lanes),
                   .touch = {.instruction = transfer->instruction, .time = ordering->now}};
    Space widest = SPACE_SCRATCH;
    FOR_ACTIVE_LANES(lane, transfer->lanes) {
        visit.area = shadow_area(wave->shadow, wave, transfer->host[lane]);
        if (!visit.area || visit.area->space == SPACE_SCRATCH || visit.area->region.read_only)
            continue;
        widest = LESSER(widest, visit.area->space);
        visit.lane = (unsigned)lane;
        visit.touch.item = (ordering->first_wave + wave->number) << visit.lane_bits | visit.lane;
        visit_lane(&visit, synchronises);
    }
    if (!synchronises || widest == SPACE_SCRATCH)
        return;
    if (transfer->result != NO_REGISTER)
        ordering_acquire(ordering, wave->number, widest);
    if (transfer->kind != ACCESS_LOAD)
        ordering_release(ordering, wave->number, widest);
}

#include "sim/memory/buffer.h"

#include "sim/decode/bind.h"
#include "sim/group.h"
#include "sim/memory/staged.h"

// What must hold of an index and an offset. gfx10 and later name the first four in the descriptor.
typedef enum {
    RANGE_RECORD,
    RANGE_INDEX,
    RANGE_NOT_EMPTY,
    RANGE_OFFSET,
    RANGE_ADDRESS,
    RANGE_ALL,
    RANGE_NONE
} RangeRule;

typedef struct {
    uint64_t base, stride, records;
    uint64_t element_size, index_stride; // of a swizzled buffer; otherwise 0
    bool adds_lane;
    RangeRule rule;
} BufferView;

static RangeRule choose_rule(const BufferView *view, uint32_t last_word, unsigned generation,
                             bool has_index) {
    uint32_t format = last_word & (generation < 10 ? 0x78000 : generation == 10 ? 0x7f000 : 0x3f000);
    if (format == 0 && !view->adds_lane) // it is not bound
        return RANGE_NONE;
    if (generation == 10 && (last_word >> 28 & 3) == RANGE_RECORD && view->stride == 0)
        return RANGE_OFFSET;
    if (generation >= 10) {
        RangeRule named = last_word >> 28 & 3;
        return named == RANGE_OFFSET && view->element_size && view->stride ? RANGE_RECORD : named;
    }
    if (view->adds_lane && !has_index)
        return RANGE_ALL;
    if (!has_index || view->stride == 0)
        return RANGE_OFFSET;
    return generation == 8 && !view->element_size ? RANGE_ADDRESS
                                                  : RANGE_INDEX; // gfx8 counts records in bytes
}

static BufferView view_of(const Wave *wave, const Operation *operation) {
    const uint32_t *words = &wave->s[operation->operands[SLOT_BASE].index];
    BufferView view = {.base = words[0] | (uint64_t)(words[1] & 0xffff) << 32,
                       .stride = words[1] >> 16 & 0x3fff,
                       .records = words[2],
                       .adds_lane = words[3] & BUFFER_ADDS_LANE};
    unsigned generation = wave->generation, swizzle = words[1] >> 30;
    if (generation >= 11 ? swizzle != 0 && (view.adds_lane || operation->memory.has_index) : swizzle >= 2) {
        view.element_size = generation == 8                    ? 2U << (words[3] >> 19 & 3)
                            : generation >= 11 && swizzle == 3 ? 16
                                                               : 4;
        view.index_stride = 8U << (words[3] >> 21 & 3);
    }
    if (generation < 10 && view.adds_lane &&
        !(operation->flags & FORMATTED)) // the format's bits then widen the stride
        view.stride |= (uint64_t)(words[3] >> 15 & 15) << 14;
    view.rule = choose_rule(&view, words[3], generation, operation->memory.has_index);
    view.adds_lane &= generation < 11 || !operation->memory.has_index;
    return view;
}

// The scalar offset counts in the check of a raw buffer. Only RDNA's manuals say so, but code for gfx9 counts
// on it too.
static uint64_t room_at(const BufferView *view, uint64_t index, uint64_t offset, uint64_t scalar_offset) {
    uint64_t used = offset + scalar_offset + (view->rule == RANGE_ADDRESS ? index * view->stride : 0);
    switch (view->rule) {
    case RANGE_RECORD: return index < view->records && offset < view->stride ? view->stride - offset : 0;
    case RANGE_INDEX: return index < view->records ? UINT32_MAX : 0;
    case RANGE_NOT_EMPTY: return view->records > 0 ? UINT32_MAX : 0;
    case RANGE_OFFSET:
    case RANGE_ADDRESS: return used < view->records ? view->records - used : 0;
    default: return view->rule == RANGE_ALL ? UINT32_MAX : 0;
    }
}

static uint64_t offset_in(const BufferView *view, uint64_t index, uint64_t offset) {
    uint64_t size = view->element_size, run = view->index_stride;
    return size == 0 ? index * view->stride + offset
                     : (index / run * view->stride + offset / size * size) * run + index % run * size +
                           offset % size;
}

static const Lanes *own_offsets(const Wave *wave, const Operation *operation) {
    return operation->memory.has_offset
               ? &wave->v[operation->operands[SLOT_ADDRESS].index + operation->memory.has_index]
               : &zero_lanes;
}

bool buffer_locate(BufferPlaces *places, Wave *wave, const Instruction *instruction, uint64_t lanes,
                   unsigned size, int32_t offset) {
    const Operation *operation = &instruction->operation;
    BufferView view = view_of(wave, operation);
    const Lanes *indexes =
        operation->memory.has_index ? &wave->v[operation->operands[SLOT_ADDRESS].index] : &zero_lanes;
    const Lanes *offsets = own_offsets(wave, operation);
    uint64_t scalar_offset = (uint32_t)wave_read_source(wave, instruction, SLOT_OFFSET);
    FOR_ACTIVE_LANES(lane, lanes) {
        uint64_t index = indexes->lane[lane] + (view.adds_lane ? lane : 0);
        uint64_t own = (uint32_t)(offsets->lane[lane] + (uint32_t)(operation->memory.offsets[0] + offset));
        uint64_t address = view.base + scalar_offset + offset_in(&view, index, own);
        places->low.lane[lane] = (uint32_t)address;
        places->high.lane[lane] = (uint32_t)(address >> 32);
        places->room.lane[lane] = (uint32_t)LESSER(room_at(&view, index, own, scalar_offset), size);
        if (view.element_size && own % view.element_size + size > view.element_size) {
            wave_fail_lane(wave, instruction, (unsigned)lane, LAUNCH_MEMORY_FAULT,
                           "an access to a swizzled buffer crosses from one element into the next");
            return false;
        }
    }
    return true;
}

// Each word of a load or a store is in or out of range by itself.
static bool perform_by_words(const Access *whole, uint64_t lanes, const BufferPlaces *places) {
    const Reach *reach = whole->instruction->reach;
    for (uint16_t word = 0; word < whole->size / 4; word++) {
        Access access = *whole;
        access.size = 4;
        *(access.kind == ACCESS_LOAD ? &access.result : &access.data) += word;
        uint64_t inside = 0;
        FOR_ACTIVE_LANES(lane, lanes)
            inside |= (uint64_t)(places->room.lane[lane] >= 4U * (word + 1)) << lane;
        if (!reach->global(&access, inside, &places->low, &places->high, 4ULL * word))
            return false;
        reach->nowhere(&access, lanes & ~inside);
    }
    return true;
}

// The descriptor that a wave is given for scratch has a base of 0, to which code adds offsets of less than 32
// bits.
static bool is_scratch(const uint32_t *descriptor) {
    return descriptor[3] & BUFFER_ADDS_LANE && (descriptor[1] & 0xffff) == 0 && descriptor[1] >> 31;
}

static bool perform(Access *access, uint64_t lanes, int32_t offset) {
    const Instruction *instruction = access->instruction;
    const Operation *operation = &instruction->operation;
    Wave *wave = access->wave;
    const uint32_t *descriptor = &wave->s[operation->operands[SLOT_BASE].index];
    if (is_scratch(descriptor)) {
        // The hardware interleaves the lanes' scratch, so the scalar part counts the bytes of all of them.
        uint32_t start =
            (descriptor[0] + (uint32_t)wave_read_source(wave, instruction, SLOT_OFFSET)) / wave->lanes;
        return instruction->reach->scratch(access, lanes, own_offsets(wave, operation),
                                           start + (uint32_t)(operation->memory.offsets[0] + offset));
    }
    BufferPlaces places = {0};
    if (!buffer_locate(&places, wave, instruction, lanes, access->size, offset))
        return false;
    uint64_t whole = 0, partly = 0;
    FOR_ACTIVE_LANES(lane, lanes) {
        whole |= (uint64_t)(places.room.lane[lane] == access->size) << lane;
        partly |= (uint64_t)(places.room.lane[lane] >= 4) << lane;
    }
    partly &= access->kind == ACCESS_ATOMIC ? 0 : ~whole;
    instruction->reach->nowhere(access, lanes & ~(whole | partly));
    return instruction->reach->global(access, whole, &places.low, &places.high, 0) &&
           (!partly || perform_by_words(access, partly, &places));
}

static void execute_buffer(Wave *wave, const Instruction *instruction) {
    if (is_staged(&instruction->operation)) {
        staged_execute(wave, instruction, perform);
        return;
    }
    Access access = access_of(wave, instruction);
    (void)perform(&access, wave_exec(wave), 0);
}

Execute *buffer_bind(Instruction *instruction, const DecodeSetting *setting) {
    instruction->reach = reach_for(setting);
    return execute_buffer;
}

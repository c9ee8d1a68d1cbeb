#include "sim/checks/uninit.h"

#include "sim/alu/integer_math.h"
#include "sim/checks/poison.h"

// One lane's bytes.
typedef struct {
    const Transfer *transfer;
    unsigned lane;
    Area *area; // NULL when the access is dropped
    uint64_t offset;
    uint8_t *written; // NULL where everything counts as written
} Spot;

// Padding, like the fourth element of a 3-vector, follows data within a block of its type's alignment.
static bool looks_like_padding(const Area *area, uint64_t offset) {
    enum { WIDEST_PADDED = 32 }; // double3
    for (uint64_t at = offset - LESSER(offset, WIDEST_PADDED - 1); at < offset; at++)
        if (area->region.written[at])
            return true;
    return false;
}

static uint32_t origin_at(const Spot *spot, unsigned at) {
    const Area *area = spot->area;
    uint64_t offset = spot->offset + at;
    if (area->origins && area->origins[offset / 4])
        return area->origins[offset / 4];
    Wave *wave = spot->transfer->wave;
    Origin origin = {party_of("read", wave, spot->lane, spot->transfer->instruction), area, offset,
                     area->space == SPACE_GLOBAL || looks_like_padding(area, offset)};
    return poison_add_origin(wave->shadow, &origin);
}

static void report_at_once(const Spot *spot) {
    uint32_t origin = origin_at(spot, 0);
    if (origin)
        poison_report(spot->transfer->wave, spot->transfer->instruction, spot->lane, origin, NULL);
}

INLINE bool is_all_written(const Spot *spot) {
    unsigned size = spot->written ? spot->transfer->size : 0;
    if (size == 4)
        return load_u32(spot->written) == UINT32_MAX;
    for (unsigned at = 0; at < size; at++)
        if (spot->written[at] != UINT8_MAX)
            return false;
    return true;
}

static unsigned result_words(const Transfer *transfer) {
    return transfer->result == NO_REGISTER ? 0 : (transfer->size + 3) / 4;
}

// The bits of the result that the transfer replaces become trusted.
static void trust_result(const Transfer *transfer) {
    WavePoison *poison = transfer->wave->poison;
    for (unsigned index = transfer->result; index < transfer->result + result_words(transfer); index++) {
        if (!poison->is_doubted[index])
            continue;
        unsigned flags = ((const AccessRow *)transfer->instruction->row)->flags;
        uint32_t kept = flags & LOW_HALF ? 0xffff0000 : flags & HIGH_HALF ? 0xffff : 0;
        FOR_ACTIVE_LANES(lane, transfer->lanes)
            poison->doubt[index].lane[lane] &= kept;
        poison_recount(poison, index);
    }
}

static void load_doubted(const Spot *spot) {
    const Transfer *transfer = spot->transfer;
    WavePoison *poison = transfer->wave->poison;
    uint32_t origin = 0;
    for (unsigned at = 0; at < transfer->size; at++) {
        unsigned index = transfer->result + at / 4;
        origin = at % 4 ? origin : 0;
        if (spot->written[at] == UINT8_MAX || (!origin && !(origin = origin_at(spot, at))))
            continue;
        *lane_byte(&poison->doubt[transfer->result], spot->lane, at + transfer->skipped) =
            (uint8_t)~spot->written[at];
        poison->origins[index].lane[spot->lane] = origin;
        poison->doubted_count += !poison->is_doubted[index];
        poison->is_doubted[index] = true;
    }
}

// A scalar load is often widened, so only its first byte is surely wanted.
static void load_scalar(const Spot *spot) {
    if (!spot->written[0] && !looks_like_padding(spot->area, spot->offset))
        report_at_once(spot);
}

static void store(const Spot *spot) {
    const Transfer *transfer = spot->transfer;
    Wave *wave = transfer->wave;
    if (spot->written)
        memset(spot->written, UINT8_MAX, transfer->size);
    for (unsigned at = 0; spot->area && wave->poison->doubted_count > 0 && at < transfer->size; at++) {
        uint8_t doubt = *lane_byte(&wave->poison->doubt[transfer->data], spot->lane, at + transfer->skipped);
        if (!doubt)
            continue;
        uint32_t origin = wave->poison->origins[transfer->data + at / 4].lane[spot->lane];
        bool is_copy =
            !(origin & ORIGIN_COMPUTED) && poison_origin(wave->shadow->poison, origin)->may_be_copied;
        bool is_update = transfer->kind == ACCESS_ATOMIC && !transfer->exchanges;
        if (is_update || (spot->area->space == SPACE_GLOBAL && !is_copy)) {
            poison_report(wave, transfer->instruction, spot->lane, origin, "stored");
        } else if (spot->written) {
            spot->written[at] = (uint8_t)~doubt;
            if (spot->area->origins)
                spot->area->origins[(spot->offset + at) / 4] = origin;
        }
    }
}

void uninit_check(const Transfer *transfer) {
    if (transfer->kind == ACCESS_LOAD)
        trust_result(transfer);
    FOR_ACTIVE_LANES(lane, transfer->lanes) {
        Spot spot = {transfer, (unsigned)lane,
                     .area = shadow_area(transfer->wave->shadow, transfer->wave, transfer->host[lane])};
        if (spot.area && spot.area->region.written) {
            spot.offset = (uint64_t)(transfer->host[lane] - spot.area->region.host);
            spot.written = spot.area->region.written + spot.offset;
        }
        if (transfer->kind == ACCESS_ATOMIC && !transfer->exchanges && spot.written && !spot.written[0])
            report_at_once(&spot);
        if (transfer->kind != ACCESS_LOAD)
            store(&spot);
        else if (is_all_written(&spot))
            continue;
        else if (transfer->result == NO_REGISTER)
            load_scalar(&spot);
        else
            load_doubted(&spot);
    }
    if (transfer->kind == ACCESS_ATOMIC)
        trust_result(transfer); // only now, as it may replace its data
}

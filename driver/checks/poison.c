#include "checks/poison.h"

#include <stdlib.h>
#include <string.h>

#include "sim/describe.h"

enum { MOST_ORIGINS = 1 << 22 };

void poison_trust_all(WavePoison *poison) {
    memset(poison->doubted_lanes, 0, sizeof poison->doubted_lanes);
    memset(poison->scalar_doubt, 0, sizeof poison->scalar_doubt);
    poison->doubted_count = 0;
}

bool poison_start(Poison *poison, const Group *group) {
    const Dispatch *dispatch = group->dispatch;
    unsigned item_ids = dispatch->sim->code.machine.packs_item_ids ? 1 : dispatch_item_axes(dispatch);
    *poison = (Poison){.waves = aligned_alloc(alignof(WavePoison), group->wave_count * sizeof(WavePoison))};
    for (unsigned i = 0; poison->waves && i < group->wave_count; i++) {
        WavePoison *own = &poison->waves[i];
        poison_trust_all(own);
        memset(own->fresh_lanes, UINT8_MAX, sizeof own->fresh_lanes);
        memset(own->fresh_lanes, 0, item_ids * sizeof *own->fresh_lanes);
    }
    return poison->waves != NULL;
}

void poison_end(Poison *poison) {
    VECTOR_FREE(&poison->origins);
    free(poison->waves);
}

Lanes *poison_open(WavePoison *poison, unsigned index) {
    if (!poison->doubted_lanes[index]) {
        lanes_fill(&poison->doubt[index], 0, MOST_BLOCKS);
        poison->doubted_count++;
    }
    poison->doubted_lanes[index] = UINT64_MAX;
    return &poison->doubt[index];
}

void poison_recount(WavePoison *poison, unsigned index) {
    uint64_t lanes = 0;
    FOR_LANES(lane)
        lanes |= (uint64_t)(poison->doubt[index].lane[lane] != 0) << lane;
    poison->doubted_count -= lanes == 0;
    poison->doubted_lanes[index] = lanes;
}

void poison_set_scalar(WavePoison *poison, unsigned index, uint32_t doubt, uint32_t origin) {
    doubt = origin & ~ORIGIN_COMPUTED ? doubt : 0;
    poison->doubted_count += (unsigned)(doubt != 0) - (poison->scalar_doubt[index] != 0);
    poison->scalar_doubt[index] = doubt;
    poison->scalar_origins[index] = origin;
}

uint32_t poison_add_origin(Poison *poison, const Origin *origin) {
    if (poison->origins.count == MOST_ORIGINS)
        return 0;
    if (VECTOR_PUSH(&poison->origins, *origin))
        return (uint32_t)poison->origins.count;
    poison->lacks_memory = true;
    return 0;
}

static void doubt_fresh(Poison *poison, Wave *wave, const Instruction *instruction, unsigned index) {
    WavePoison *own = &poison->waves[wave->number];
    Lanes *doubt = poison_open(own, index);
    FOR_ACTIVE_LANES(lane, own->fresh_lanes[index] & wave_exec(wave)) {
        Origin origin = {party_of("read", wave, (unsigned)lane, instruction), SPACE_NOWHERE, index};
        own->origins[index].lane[lane] = poison_add_origin(poison, &origin);
        doubt->lane[lane] = own->origins[index].lane[lane] ? UINT32_MAX : 0;
    }
    poison_recount(own, index);
}

// Where it is not plain which lanes and words an instruction uses, they count as written.
void poison_touch_fresh(Poison *poison, Wave *wave, const Instruction *instruction,
                        const RegisterUses *uses) {
    uint64_t *fresh = poison->waves[wave->number].fresh_lanes;
    bool is_plain = !poison_crosses_lanes(instruction) && !(instruction->operation.flags & FORMATTED);
    uint64_t lanes = is_plain ? wave_exec(wave) : UINT64_MAX;
    for (const RegisterUse *use = uses->items + uses->count; use-- > uses->items;) { // sources first
        for (unsigned index = use->first; index < LESSER(use->first + use->count, FIRST_SCALAR); index++) {
            if (is_plain && !use->is_written && fresh[index] & lanes)
                doubt_fresh(poison, wave, instruction, index);
            fresh[index] &= ~lanes;
        }
    }
}

void poison_report(const Poison *poison, Wave *wave, const Instruction *instruction, unsigned lane,
                   uint32_t origin, const char *use) {
    Dispatch *dispatch = wave->group->dispatch;
    const Origin *from = poison_origin(poison, origin);
    if (!finding_is_new(dispatch, CHECK_UNINIT, from->reader.instruction, NULL))
        return;
    Buffer cause = {0};
    buffer_add_text(&cause, "read of ");
    if (from->space == SPACE_NOWHERE)
        register_add_name(&cause, (unsigned)from->place);
    else
        describe_place(&cause, dispatch, from->space, from->place);
    buffer_add_text(&cause, ", which nothing wrote");
    if (from->space == SPACE_NOWHERE)
        buffer_add_text(&cause, "; at -O0, the finding would show where the variable is read");
    Party user = party_of(use, wave, lane, instruction);
    finding_report(dispatch, CHECK_UNINIT, buffer_text(&cause), &from->reader, use ? &user : NULL);
    buffer_free(&cause);
}

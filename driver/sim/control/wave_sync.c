#include "sim/decode/bind.h"
#include "sim/group.h"

// Returns false when the wave must wait, and ask again.
typedef bool Change(SyncResource *resource, uint32_t value, Wave *wave);

static void change_resource(Wave *wave, const Instruction *instruction, Change *change) {
    WaveSync *sync = &wave->group->dispatch->sim->wave_sync;
    const Operation *operation = &instruction->operation;
    const Operand *data = &operation->operands[SLOT_DATA];
    uint32_t value =
        data->kind == OPERAND_VGPR ? wave->v[data->index].lane[wave_item(wave, LANES) % wave->lanes] : 0;
    size_t number =
        ((wave->s[SGPR_M0] >> 16) + (uint32_t)operation->memory.offsets[0]) % COUNT_OF(sync->resources);
    pthread_mutex_lock(&sync->lock);
    bool is_done = change(&sync->resources[number], value, wave);
    pthread_mutex_unlock(&sync->lock);
    if (is_done)
        wave->ticket = 0;
    else
        wave_retry(wave, instruction);
}

// The count is one less than the waves that are still to come. The last brings that of the next meeting.
static bool meet(SyncResource *resource, uint32_t value, Wave *wave) {
    if (wave->ticket == 0) {
        wave->ticket = resource->openings + 1;
        resource->openings += resource->count == 0;
        resource->count = resource->count == 0 ? value : resource->count - 1;
    }
    return resource->openings >= wave->ticket;
}

static bool acquire(SyncResource *resource, uint32_t value, Wave *wave) {
    (void)value;
    resource->waiting += wave->ticket == 0;
    wave->ticket = 1;
    if (resource->count == 0)
        return false;
    resource->count--;
    resource->waiting--;
    return true;
}

#define SETS_COUNT(name, new_count)                                                                          \
    static bool name(SyncResource *resource, uint32_t value, Wave *wave) {                                   \
        (void)value, (void)wave;                                                                             \
        resource->count = (new_count);                                                                       \
        return true;                                                                                         \
    }                                                                                                        \
    EXECUTOR(name) {                                                                                         \
        change_resource(wave, instruction, name);                                                            \
    }

SETS_COUNT(initialise, value)
SETS_COUNT(release_one, resource->count + 1)
SETS_COUNT(release_some, resource->count + value)
SETS_COUNT(release_all, GREATER(resource->count, resource->waiting))

EXECUTOR(meet) {
    change_resource(wave, instruction, meet);
}

EXECUTOR(acquire) {
    change_resource(wave, instruction, acquire);
}

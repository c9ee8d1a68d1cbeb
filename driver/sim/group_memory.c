// A group's memory: one mapping holds the group, its LDS, and each wave with its scratch. Most of it is never
// touched.
#include <string.h>
#include <sys/mman.h>

#include "sim/observer.h"

typedef struct {
    size_t lds, lds_room, first_wave, scratch_share, wave, total;
} Layout;

static Layout lay_out(const Dispatch *dispatch) {
    enum { ALIGNMENT = 64 };
    const DispatchPacket *packet = &dispatch->request->packet;
    size_t block = dispatch->sim->code.machine.lds_block;
    Layout layout = {.lds = align_up(sizeof(Group), ALIGNMENT),
                     .lds_room = (packet->lds_size + block - 1) / block * block,
                     .scratch_share = align_up(packet->scratch_size, 16)};
    layout.first_wave = layout.lds + layout.lds_room;
    layout.wave = align_up(sizeof(Wave) + layout.scratch_share * dispatch->lanes, ALIGNMENT);
    layout.total = layout.first_wave + layout.wave * dispatch->group_waves;
    return layout;
}

Group *group_create(Dispatch *dispatch) {
    Layout layout = lay_out(dispatch);
    uint8_t *memory =
        mmap(NULL, layout.total, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    Group *group = (void *)memory;
    group->dispatch = dispatch;
    for (unsigned i = 0; i < dispatch->group_waves; i++) {
        Wave *wave = group->waves[i] = (void *)(memory + layout.first_wave + i * layout.wave);
        wave->group = group;
        wave->number = i;
        wave->lds = memory + layout.lds;
        wave->lds_size = (uint32_t)align_up(dispatch->request->packet.lds_size, 4);
        wave->lds_room = (uint32_t)layout.lds_room;
        wave->scratch = (uint8_t *)(wave + 1);
        wave->scratch_size = (uint32_t)layout.scratch_share;
    }
    return group;
}

void group_destroy(Group *group) {
    munmap(group, lay_out(group->dispatch).total);
}

bool group_start(Group *group, uint64_t index) {
    const Dispatch *dispatch = group->dispatch;
    group->index = index;
    group->place = dispatch_place_group(dispatch, index);
    group->wave_count =
        (group->place.size[0] * group->place.size[1] * group->place.size[2] + dispatch->lanes - 1) /
        dispatch->lanes;
    group->random = dispatch->sim->code.config.checks.seed + index * 0x2545f4914f6cdd1d;
    group->stale_round = group->steps = group->last_look = group->past_memory_count = 0;
    group->is_stale = false;
    memset(group->waves[0]->lds, UNSET_BYTE, group->waves[0]->lds_room);
    for (unsigned i = 0; i < group->wave_count; i++)
        wave_start(group->waves[i]);
    return observers_start_group(group);
}

// The registers that a wave starts with, as its kernel's descriptor asks for them.

#include "isa/integer_math.h"
#include "sim/group.h"
#include "sim/memory/buffer.h"
#include <string.h>

enum { RSRC2_SCRATCH = 1 << 0, RSRC2_GROUP_ID_X = 1 << 7, RSRC2_GROUP_INFO = 1 << 10 };

// Each wave has scratch of its own, so its base and the wave's offset into it are both 0.
static unsigned set_user_sgprs(Wave *wave, const Dispatch *dispatch) {
    const SimDispatch *request = dispatch->request;
    const struct {
        KernelProperty property;
        unsigned words;
        uint64_t value[2];
    } sgprs[] = {
        {PROPERTY_SCRATCH_BUFFER, 4, {1ULL << 63, (uint64_t)BUFFER_ADDS_LANE << 32 | UINT32_MAX}},
        {PROPERTY_DISPATCH_POINTER, 2, {request->packet_address}},
        {PROPERTY_QUEUE_POINTER, 2, {request->queue_address}},
        {PROPERTY_KERNARG_POINTER, 2, {request->packet.kernarg}},
        {PROPERTY_DISPATCH_ID, 2, {request->id}},
        {PROPERTY_FLAT_SCRATCH_INIT, 2, {0}},
        {PROPERTY_SCRATCH_SIZE, 1, {wave->scratch_size}},
    };
    unsigned next = 0;
    for (size_t i = 0; i < COUNT_OF(sgprs); i++) {
        if (dispatch->descriptor.properties & sgprs[i].property) {
            memcpy(&wave->s[next], sgprs[i].value, sgprs[i].words * sizeof *wave->s);
            next += sgprs[i].words;
        }
    }
    return next;
}

static void preload_arguments(Wave *wave, const Dispatch *dispatch, unsigned first) {
    const Descriptor *descriptor = &dispatch->descriptor;
    if (descriptor->preload_count == 0)
        return;
    Bytes arguments = address_space_view(&dispatch->sim->memory, dispatch->request->packet.kernarg +
                                                                     4ULL * descriptor->preload_offset);
    size_t size = LESSER(descriptor->preload_count, SGPR_VCC - first) * sizeof *wave->s;
    if (arguments.size > 0)
        memcpy(&wave->s[first], arguments.data, LESSER(size, arguments.size));
}

// Code that does not ask for z reads the whole register as y.
static void set_ttmp_ids(Wave *wave, const Dispatch *dispatch) {
    enum { GROUP_YZ = FIRST_TTMP + 7, WAVE_IN_GROUP = FIRST_TTMP + 8, GROUP_X = FIRST_TTMP + 9 };
    const uint32_t *id = wave->group->place.id;
    wave->s[GROUP_X] = id[0];
    bool has_z = dispatch->descriptor.rsrc2 & RSRC2_GROUP_ID_X << 2;
    wave->s[GROUP_YZ] = has_z ? id[2] << 16 | (id[1] & 0xffff) : id[1];
    wave->s[WAVE_IN_GROUP] = wave->number << 25;
}

static void set_system_sgprs(Wave *wave, const Dispatch *dispatch) {
    uint32_t rsrc2 = dispatch->descriptor.rsrc2;
    unsigned next = rsrc2 >> 1 & 31;
    for (unsigned axis = 0; axis < 3; axis++)
        if (rsrc2 & (uint32_t)RSRC2_GROUP_ID_X << axis)
            wave->s[next++] = wave->group->place.id[axis];
    if (rsrc2 & RSRC2_GROUP_INFO)
        wave->s[next++] = (uint32_t)(wave->number == 0) << 31 | wave->group->wave_count |
                          (dispatch->sim->code.machine.has_wave32 ? wave->number << 20 : 0);
    if (rsrc2 & RSRC2_SCRATCH && !dispatch->sim->code.machine.scratch_is_built_in)
        wave->s[next] = 0;
}

static void set_item_ids(Wave *wave, const Dispatch *dispatch) {
    const uint32_t *size = wave->group->place.size;
    uint32_t first = wave->number * wave->lanes;
    wave_set_pair(wave, SGPR_EXEC, low_bits(size[0] * size[1] * size[2] - first) & wave->all_lanes);
    unsigned axes = dispatch_item_axes(dispatch);
    bool packed = dispatch->sim->code.machine.packs_item_ids;
    uint32_t id[3] = {first % size[0], first / size[0] % size[1], first / size[0] / size[1]};
    for (unsigned lane = 0; lane < wave->lanes; lane++) {
        for (unsigned axis = 0; axis < COUNT_OF(id) && axis < axes; axis++) {
            if (packed && axis > 0)
                wave->v[0].lane[lane] |= id[axis] << 10 * axis;
            else
                wave->v[axis].lane[lane] = id[axis];
        }
        for (unsigned axis = 0; axis < 3 && ++id[axis] == size[axis]; axis++)
            id[axis] = 0;
    }
}

static void unset_registers(Wave *wave, unsigned first, uint32_t *ready, unsigned wanted) {
    for (; *ready < wanted; ++*ready)
        memset(&wave->v[first + *ready], UNSET_BYTE, wave->lanes * sizeof(uint32_t));
}

void wave_enter(Wave *wave, const Instruction *instruction) {
    enum { ITEM_ID_REGISTERS = 3 };
    unset_registers(wave, 0, &wave->vgprs_ready, GREATER(instruction->vgprs, ITEM_ID_REGISTERS));
    unset_registers(wave, FIRST_AGPR, &wave->agprs_ready, instruction->agprs);
    wave->next = instruction;
}

void wave_ready_all_vgprs(Wave *wave) {
    unset_registers(wave, 0, &wave->vgprs_ready, FIRST_AGPR);
}

void wave_start(Wave *wave) {
    const Dispatch *dispatch = wave->group->dispatch;
    memset(wave->s, UNSET_BYTE, sizeof wave->s);
    wave->generation = dispatch->sim->code.machine.generation;
    uint32_t rsrc1 = dispatch->descriptor.rsrc1;
    wave->mode =
        (rsrc1 >> 12 & 0xff) | (rsrc1 >> 21 & 1 ? MODE_DX10_CLAMP : 0) | (rsrc1 >> 23 & 1 ? MODE_IEEE : 0);
    wave->mode |= rsrc1 >> 26 & 1 ? MODE_FP16_OVERFLOW : 0;
    wave->mode |= wave->generation >= 10 ? MODE_IS_RDNA : 0;
    wave->mode |= wave->generation >= 11 ? MODE_IS_GFX11_ON : 0;
    wave->mode |= wave->group->dispatch->sim->code.machine.flushes_products ? MODE_FLUSHES_PRODUCTS : 0;
    if (wave->generation >= 12) // which has other uses for those two bits
        wave->mode |= MODE_FIXED_IN_GFX12;
    wave->lanes = dispatch->lanes;
    wave->all_lanes = low_bits(wave->lanes);
    wave->vgprs_ready = wave->agprs_ready = wave->scratch_ready = 0;
    wave_enter(wave, dispatch->entry);
    wave->state = WAVE_RUNNING;
    wave->scc = wave->has_signalled = wave->may_pass = wave->stalls_at_load = false;
    wave->ticket = wave->past_state_count = 0;
    wave->polling = (Polling){0};
    wave->has_given_way = false;
    preload_arguments(wave, dispatch, set_user_sgprs(wave, dispatch));
    if (dispatch->sim->code.machine.group_ids_in_ttmp)
        set_ttmp_ids(wave, dispatch);
    else
        set_system_sgprs(wave, dispatch);
    set_item_ids(wave, dispatch);
}

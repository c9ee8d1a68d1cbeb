#include "sim/checks/shadow.h"

#include "sim/checks/ordering.h"
#include "sim/checks/poison.h"
#include "sim/checks/race.h"
#include "sim/checks/uninit.h"
#include "sim/describe.h"

#include <inttypes.h>

void *shadow_allocate(Shadow *shadow, size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    shadow->lacks_memory |= !memory;
    return memory;
}

bool shadow_open(Dispatch *dispatch, Error *err) {
    if (!check_is_on(dispatch, CHECK_RACE) && !check_is_on(dispatch, CHECK_UNINIT))
        return true;
    const uint16_t *size = dispatch->request->packet.group_size;
    unsigned waves = ((unsigned)size[0] * size[1] * size[2] + dispatch->lanes - 1) / dispatch->lanes;
    if (dispatch->group_count > UINT32_MAX / (waves * dispatch->lanes))
        return error_set(err, "the checks cannot follow 2^32 work-items: use a smaller grid");
    Shadow *shadow = dispatch->shadow = calloc(1, sizeof *shadow);
    if (!shadow)
        return error_no_memory(err);
    *shadow = (Shadow){.dispatch = dispatch, .group_waves = waves};
    if (check_is_on(dispatch, CHECK_RACE))
        shadow->ordering = ordering_create(shadow);
    if (check_is_on(dispatch, CHECK_UNINIT))
        shadow->poison = poison_create(shadow);
    return !shadow->lacks_memory || shadow_close(dispatch) || error_no_memory(err);
}

static void free_own_area(Area *area) {
    race_forget(area);
    free(area->region.written);
    free(area->origins);
}

bool shadow_close(Dispatch *dispatch) {
    Shadow *shadow = dispatch->shadow;
    if (!shadow)
        return true;
    bool complete = !shadow->lacks_memory;
    free_own_area(&shadow->lds);
    for (unsigned i = 0; i < MOST_WAVES; i++)
        free_own_area(&shadow->scratch[i]);
    for (size_t i = 0; i < shadow->regions.count; i++) {
        race_forget(shadow->regions.items[i]);
        free(shadow->regions.items[i]);
    }
    VECTOR_FREE(&shadow->regions);
    free(shadow->ordering);
    poison_destroy(shadow->poison);
    free(shadow);
    dispatch->shadow = NULL;
    return complete;
}

static void renew_area(Shadow *shadow, Area *area, Space space, uint8_t *host, size_t size) {
    free_own_area(area);
    *area = (Area){.space = space, .region = {.size = size}};
    area->region.host = host;
    if (shadow->poison && size > 0 && (area->origins = shadow_allocate(shadow, size / 4, sizeof(uint32_t))))
        area->region.written = shadow_allocate(shadow, size, 1);
}

void shadow_group(Group *group) {
    Shadow *shadow = group->dispatch->shadow;
    renew_area(shadow, &shadow->lds, SPACE_LDS, group->waves[0]->lds, group->waves[0]->lds_size);
    for (unsigned i = 0; i < group->wave_count; i++) {
        Wave *wave = group->waves[i];
        wave->shadow = shadow;
        renew_area(shadow, &shadow->scratch[i], SPACE_SCRATCH, wave->scratch,
                   (size_t)wave->scratch_size * wave->lanes);
        if (shadow->poison)
            poison_start_wave(shadow->poison, wave);
    }
    if (shadow->ordering)
        ordering_start_group(shadow->ordering, group->index);
}

static bool find_by_host(Area *area, AddressSpace *space, const uint8_t *host) {
    bool found = false;
    pthread_mutex_lock(&space->lock);
    for (size_t i = 0; !found && i < space->regions.count; i++) {
        area->region = space->regions.items[i];
        found = area_holds(area, host);
    }
    pthread_mutex_unlock(&space->lock);
    return found;
}

Area *shadow_find_region(Shadow *shadow, const uint8_t *host) {
    for (size_t i = 0; i < shadow->regions.count; i++)
        if (area_holds(shadow->regions.items[i], host))
            return shadow->recent = shadow->regions.items[i];
    Area found = {.space = SPACE_GLOBAL};
    if (!find_by_host(&found, &shadow->dispatch->sim->memory, host) &&
        !find_by_host(&found, &shadow->dispatch->found, host))
        return NULL;
    Area *area = malloc(sizeof *area);
    if (!area || !VECTOR_PUSH(&shadow->regions, area)) {
        free(area);
        shadow->lacks_memory = true;
        return NULL;
    }
    *area = found;
    return shadow->recent = area;
}

void shadow_describe(Buffer *out, const Shadow *shadow, const Area *area, uint64_t offset) {
    if (area->space == SPACE_SCRATCH)
        offset %= area->region.size / shadow->dispatch->lanes;
    buffer_printf(out, "offset %" PRIu64 " of ", offset);
    if (area->space == SPACE_GLOBAL)
        describe_region(out, shadow->dispatch, &area->region);
    else
        buffer_add_text(out, area->space == SPACE_LDS ? "LDS" : "scratch (private arrays and the stack)");
}

static void shadow_transfer(const Transfer *transfer) {
    if (transfer->wave->shadow->ordering)
        race_check(transfer);
    if (transfer->wave->shadow->poison)
        uninit_check(transfer);
}

void shadow_vector(Wave *wave, const Instruction *instruction, const Pointers *pointers, unsigned data,
                   unsigned result) {
    const AccessRow *row = instruction->row;
    bool exchanges = row->kind == ACCESS_ATOMIC &&
                     (strstr(row->name, "swap") || strstr(row->name, "xchg") || strstr(row->name, "cmpst"));
    shadow_transfer(&(Transfer){wave, instruction, row->kind, row->size, wave_exec(wave), pointers->host,
                                data, result, row->flags & HIGH_HALF ? 2 : 0, exchanges});
}

void shadow_scalar(const Access *access, uint8_t *host) {
    unsigned lane = wave_item(access->wave, LANES) % access->wave->lanes;
    uint8_t *hosts[LANES];
    hosts[lane] = host;
    shadow_transfer(&(Transfer){access->wave, access->instruction, ACCESS_LOAD, access->size, 1ULL << lane,
                                hosts, NO_REGISTER, NO_REGISTER, 0, false});
}

// Running a grid: its groups are handed out in order to a few threads.

#include "base/os/clock.h"
#include "base/os/interrupt.h"
#include "base/os/parallel.h"
#include "sim/alu/integer_math.h"
#include "sim/checks/shadow.h"
#include "sim/checks/watch.h"
#include "sim/group.h"
#include "sim/schedule.h"

#include <errno.h>
#include <fenv.h>
#include <inttypes.h>
#include <math.h>
#include <sys/mman.h>

enum { MOST_SCRATCH = 256 * 1024, PRELOAD_PROLOGUE = 256, LDS_FILL = 0xa5 };

static uint32_t group_items(const uint16_t size[3]) {
    return (uint32_t)LESSER((uint64_t)size[0] * size[1] * size[2], UINT32_MAX);
}

GroupPlace dispatch_place_group(const Dispatch *dispatch, uint64_t index) {
    const DispatchPacket *packet = &dispatch->request->packet;
    GroupPlace place;
    for (unsigned axis = 0; axis < 3; axis++) {
        place.id[axis] = (uint32_t)(index % dispatch->group_counts[axis]);
        index /= dispatch->group_counts[axis];
        uint32_t left = packet->grid_size[axis] - place.id[axis] * packet->group_size[axis];
        place.size[axis] = LESSER(left, packet->group_size[axis]);
    }
    return place;
}

static void place_group(Group *group, uint64_t index) {
    group->index = index;
    group->place = dispatch_place_group(group->dispatch, index);
    unsigned lanes = group->dispatch->lanes;
    group->wave_count =
        (group->place.size[0] * group->place.size[1] * group->place.size[2] + lanes - 1) / lanes;
}

// One mapping holds the LDS, then each wave with its scratch, then their watches. Most of it is never
// touched.
typedef struct {
    size_t lds, scratch_share, wave, watches, total;
} Layout;

static Layout lay_out(const DispatchPacket *packet, unsigned lanes) {
    Layout layout = {.lds = align_up(packet->lds_size, 64),
                     .scratch_share = align_up(packet->scratch_size, 16)};
    layout.wave = sizeof(Wave) + layout.scratch_share * lanes;
    unsigned waves = (group_items(packet->group_size) + lanes - 1) / lanes;
    layout.watches = layout.lds + layout.wave * waves;
    layout.total = layout.watches + sizeof(WaveWatch) * waves;
    return layout;
}

static uint64_t run_groups(Group *group, uint8_t *memory, const Layout *layout) {
    Dispatch *dispatch = group->dispatch;
    uint64_t waves = 0;
    for (uint64_t index;
         (index = dispatch->next_group++) < LESSER(dispatch->group_count, dispatch->failed_group);) {
        place_group(group, schedule_group(dispatch, index));
        memset(memory, LDS_FILL, layout->lds);
        for (unsigned i = 0; i < group->wave_count; i++) {
            Wave *wave = group->waves[i] = (void *)(memory + layout->lds + i * layout->wave);
            wave->group = group;
            wave->number = i;
            wave->lds = memory;
            wave->lds_size = (uint32_t)align_up(dispatch->request->packet.lds_size, 4);
            wave->scratch = (uint8_t *)(wave + 1);
            wave->scratch_size = (uint32_t)layout->scratch_share;
            wave_start(wave);
        }
        if (dispatch->shadow)
            shadow_group(group);
        waves += group->wave_count;
        if (!group_run(group))
            break;
    }
    return waves;
}

static void run_thread(void *context, size_t thread) {
    (void)thread;
    Dispatch *dispatch = context;
    Layout layout = lay_out(&dispatch->request->packet, dispatch->lanes);
    uint8_t *memory =
        mmap(NULL, layout.total, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return; // sim_dispatch notices if no thread could run
    // The caller may have set another rounding mode, or flushing.
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    const SimChecks *checks = &dispatch->sim->code.config.checks;
    Group group = {.dispatch = dispatch,
                   .watches = watch_is_needed(checks) ? (void *)(memory + layout.watches) : NULL,
                   .random = checks->seed};
    uint64_t waves = run_groups(&group, memory, &layout);
    fesetenv(&callers);
    munmap(memory, layout.total);
    pthread_mutex_lock(&dispatch->lock);
    dispatch->result.waves += waves;
    for (size_t i = 0; i < CLASS_COUNT; i++)
        dispatch->result.instructions[i] += group.counts[i];
    pthread_mutex_unlock(&dispatch->lock);
}

static bool measure_grid(Dispatch *dispatch, Error *err) {
    const DispatchPacket *packet = &dispatch->request->packet;
    uint32_t items = group_items(packet->group_size);
    uint32_t lds_capacity = dispatch->sim->code.machine.lds_capacity;
    if (items == 0 || items > MOST_ITEMS)
        return error_set(err, "a work-group of %u work-items cannot run: the limit is %d", items, MOST_ITEMS);
    if (packet->lds_size > lds_capacity)
        return error_set(err, "a work-group needs %u bytes of LDS, and the device has %u", packet->lds_size,
                         lds_capacity);
    if (packet->scratch_size > MOST_SCRATCH)
        return error_set(err, "a work-item needs %u bytes of scratch, and the limit is %d",
                         packet->scratch_size, MOST_SCRATCH);
    dispatch->group_count = 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        dispatch->group_counts[axis] =
            align_up(packet->grid_size[axis], packet->group_size[axis]) / packet->group_size[axis];
        if (__builtin_mul_overflow(dispatch->group_count, dispatch->group_counts[axis],
                                   &dispatch->group_count))
            return error_set(err, "the grid has too many work-groups");
    }
    return true;
}

// The fields that are read here lie in the same places in v2's descriptor, but for those of preloading.
static bool find_entry(Dispatch *dispatch, Error *err) {
    Simulator *sim = dispatch->sim;
    uint64_t address = dispatch->request->packet.descriptor;
    const LoadedObject *object = code_object_at(&sim->code, address);
    if (!descriptor_parse(&dispatch->descriptor, address_space_view(&sim->memory, address),
                          object ? object->object.version : 2, err))
        return error_context(err, "no kernel at 0x%" PRIx64, address);
    uint64_t entry = address + (uint64_t)dispatch->descriptor.entry_offset +
                     (dispatch->descriptor.preload_count ? PRELOAD_PROLOGUE : 0);
    dispatch->lanes =
        sim->code.machine.has_wave32 && dispatch->descriptor.properties & PROPERTY_WAVE32 ? 32 : LANES;
    dispatch->entry = code_find(&sim->code, &sim->memory, entry, dispatch->lanes, err);
    return dispatch->entry != NULL;
}

static bool find_unmapped(SimRegion *region, Dispatch *dispatch, uint64_t address) {
    const SimDispatch *request = dispatch->request;
    if (address_space_nearest(region, &dispatch->found, address) && region_holds(region, address, 1))
        return true;
    if (!request->find_memory || !request->find_memory(region, address, request->context))
        return false;
    Error ignored; // another thread may have been first
    (void)address_space_map(&dispatch->found, region, &ignored);
    return true;
}

bool dispatch_find_region(SimRegion *region, Dispatch *dispatch, uint64_t address) {
    bool any = address_space_nearest(region, &dispatch->sim->memory, address);
    SimRegion found;
    if ((any && region_holds(region, address, 1)) || !find_unmapped(&found, dispatch, address))
        return any;
    *region = found;
    return true;
}

bool sim_dispatch(LaunchResult *result, Simulator *sim, const SimDispatch *request, Error *err) {
    Dispatch dispatch = {.sim = sim,
                         .request = request,
                         .found = {.lock = PTHREAD_MUTEX_INITIALIZER},
                         .failed_group = UINT64_MAX,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .err = err};
    *result = (LaunchResult){.outcome = LAUNCH_OTHER_FAILURE};
    if (!measure_grid(&dispatch, err) || !find_entry(&dispatch, err) || !shadow_open(&dispatch, err))
        return false;
    dispatch.deadline =
        request->timeout_seconds > 0 ? monotonic_seconds() + request->timeout_seconds : INFINITY;
    unsigned threads = sim->code.config.threads ? sim->code.config.threads : parallel_cpu_count();
    if (sim->code.config.checks.shuffles || dispatch.shadow) // threads add an order that nothing repeats
        threads = 1;
    parallel_for(LESSER(threads, dispatch.group_count), threads, run_thread, &dispatch);
    VECTOR_FREE(&dispatch.found.regions);
    VECTOR_FREE(&dispatch.places);
    if (!shadow_close(&dispatch))
        return error_system(err, ENOMEM, "cannot hold what the checks must remember");
    if (dispatch.next_group < dispatch.group_count && dispatch.result.outcome == LAUNCH_FINISHED)
        return error_system(err, ENOMEM, "cannot hold the waves of a work-group");
    *result = dispatch.result;
    if (result->outcome == LAUNCH_FINISHED && result->findings > 0) {
        result->outcome = LAUNCH_FINDINGS;
        (void)error_set(err, "the checks found %u problem%s", result->findings,
                        result->findings == 1 ? "" : "s");
    }
    return interrupt_check(err) && result->outcome == LAUNCH_FINISHED;
}

// Stopping a dispatch, and saying why.

#include "base/os/clock.h"
#include "sim/describe.h"

#include <inttypes.h>

void dispatch_renew_grace(Dispatch *dispatch) {
    const double grace_seconds = 1, now = monotonic_seconds();
    if (now < dispatch->deadline)
        dispatch->deadline = LESSER(now + grace_seconds, dispatch->timeout_at);
}

static void describe(const Wave *wave, const Instruction *instruction, unsigned lane, const char *cause) {
    Dispatch *dispatch = wave->group->dispatch;
    Buffer item = {0};
    describe_work_item(&item, dispatch, wave->group->index, wave_item(wave, lane));
    describe_kernel(dispatch->err, dispatch, cause);
    (void)error_note(dispatch->err, "%s", buffer_text(&item));
    describe_instruction(dispatch->err, dispatch, instruction);
    buffer_free(&item);
}

void wave_fail_lane(Wave *wave, const Instruction *instruction, unsigned lane, LaunchOutcome outcome,
                    const char *cause) {
    Dispatch *dispatch = wave->group->dispatch;
    wave->state = WAVE_FAILED;
    pthread_mutex_lock(&dispatch->lock);
    bool first = dispatch->result.outcome == LAUNCH_FINISHED;
    if (first || (wave->group->index < dispatch->failed_group && outcome != LAUNCH_TIMEOUT)) {
        dispatch->failed_group = wave->group->index;
        dispatch->result.outcome = outcome;
        describe(wave, instruction, lane, cause);
    }
    if (first)
        dispatch_renew_grace(dispatch);
    pthread_mutex_unlock(&dispatch->lock);
}

void wave_fail(Wave *wave, const Instruction *instruction, LaunchOutcome outcome, const char *cause) {
    wave_fail_lane(wave, instruction, LANES, outcome, cause);
}

// When an argument that points to nothing explains the address, the nearest buffer is not to blame.
static bool add_stray_access(Buffer *out, const Access *access, const char *verb, uint64_t address) {
    enum { PAGE = 4096 };
    Dispatch *dispatch = access->wave->group->dispatch;
    Pointer pointer = describe_pointer(dispatch, address - PAGE + 1, address);
    SimRegion region;
    bool is_stray = pointer.name.size && dispatch_find_region(&region, dispatch, pointer.value) &&
                    pointer.value - region.address > region.size;
    if (is_stray)
        buffer_printf(out,
                      "%s of %u bytes at offset %" PRIu64
                      " of %s, which points to no buffer: it was freed, or is the host's memory",
                      verb, access->size, address - pointer.value, buffer_text(&pointer.name));
    buffer_free(&pointer.name);
    return is_stray;
}

static void add_global_access(Buffer *out, const Access *access, const char *verb, uint64_t address) {
    const uint64_t near = 1ULL << 32; // further than this from any memory, an address is simply wild
    Dispatch *dispatch = access->wave->group->dispatch;
    SimRegion region;
    if (address >= 4096 && add_stray_access(out, access, verb, address))
        return;
    if (address < 4096 || !dispatch_find_region(&region, dispatch, address) ||
        address - region.address + near > region.size + 2 * near) {
        buffer_printf(out, "%s of %u bytes at %s0x%" PRIx64 ", which is in no buffer", verb, access->size,
                      address < 4096 ? "a null pointer plus " : "address ", address);
        return;
    }
    bool inside = region_holds(&region, address, access->size);
    buffer_printf(out, "%s%s of %u bytes at offset %" PRId64 " of ", inside ? "" : "out-of-bounds ", verb,
                  access->size, (int64_t)(address - region.address));
    describe_region(out, dispatch, &region);
    if (inside)
        buffer_add_text(out, ", which is read-only");
    else
        buffer_printf(out, ", which has %" PRIu64 " bytes", region.size);
}

void wave_fail_access(const Access *access, Space space, unsigned lane, uint64_t address) {
    static const char *const verbs[] = {
        [ACCESS_LOAD] = "read", [ACCESS_STORE] = "write", [ACCESS_ATOMIC] = "atomic update"};
    Wave *wave = access->wave;
    Buffer cause = {0};
    if (space == SPACE_GLOBAL)
        add_global_access(&cause, access, verbs[access->kind], address);
    else
        buffer_printf(&cause, "out-of-bounds %s of %u bytes at offset %d of %s, which has %u bytes",
                      verbs[access->kind], access->size, (int32_t)address,
                      space == SPACE_LDS ? "LDS" : "scratch (private arrays and the stack)",
                      space == SPACE_LDS ? wave->lds_size : wave->scratch_size);
    wave_fail_lane(wave, access->instruction, lane, LAUNCH_MEMORY_FAULT, buffer_text(&cause));
    buffer_free(&cause);
}

// Saying what went wrong, in the terms of the kernel's author.

#include "base/text.h"
#include "format/demangle.h"
#include "format/source_lines.h"
#include "sim/group.h"

#include <inttypes.h>

// How long groups before a failed one may go on, in case one of them fails too.
static const double grace_seconds = 1;

static const Function *kernel_function(const LoadedObject *object, const Dispatch *dispatch) {
    return code_function_at(object, dispatch->entry->address);
}

static void add_work_item(Buffer *out, const Wave *wave, unsigned lane) {
    const Group *group = wave->group;
    const DispatchPacket *packet = &group->dispatch->request->packet;
    uint32_t rest = wave->number * wave->lanes + lane;
    uint64_t global[3];
    uint32_t local[3];
    for (unsigned axis = 0; axis < 3; rest /= group->size[axis++]) {
        local[axis] = rest % group->size[axis];
        global[axis] = (uint64_t)group->id[axis] * packet->group_size[axis] + local[axis];
    }
    buffer_printf(
        out, "work-item (%" PRIu64 ", %" PRIu64 ", %" PRIu64 "), which is (%u, %u, %u) of group (%u, %u, %u)",
        global[0], global[1], global[2], local[0], local[1], local[2], group->id[0], group->id[1],
        group->id[2]);
}

static void note_place(Error *err, Arena *arena, Simulator *sim, const Instruction *instruction) {
    const LoadedObject *object = code_object_at(&sim->code, instruction->address);
    const Function *function = code_function_at(object, instruction->address);
    uint64_t address = instruction->address - (object ? object->bias : 0);
    (void)error_note(err, "instruction: %s, at 0x%" PRIx64 "%s%s", instruction->text, address,
                     function ? " in " : "", function ? demangle(arena, function->name) : "");
    SourceLines *lines = object ? source_lines_open(&object->object) : NULL;
    SourcePlace place;
    if (source_lines_find(&place, lines, address))
        (void)error_note(err, "source: %s:%u", place.file, place.line);
    else if (!lines)
        (void)error_note(err, "build with -g to see the source line");
    source_lines_close(lines);
}

static void describe(const Wave *wave, const Instruction *instruction, unsigned lane, const char *cause) {
    Dispatch *dispatch = wave->group->dispatch;
    Arena arena = {0};
    Buffer item = {0};
    const Function *kernel =
        kernel_function(code_object_at(&dispatch->sim->code, dispatch->entry->address), dispatch);
    uint64_t exec = wave_exec(wave);
    add_work_item(&item, wave, lane < LANES ? lane : exec ? (unsigned)__builtin_ctzll(exec) : 0);
    (void)error_set(dispatch->err, "kernel '%s': %s", kernel ? demangle(&arena, kernel->name) : "(unnamed)",
                    cause);
    (void)error_note(dispatch->err, "%s", buffer_text(&item));
    note_place(dispatch->err, &arena, dispatch->sim, instruction);
    buffer_free(&item);
    arena_free(&arena);
}

void wave_fail_lane(Wave *wave, const Instruction *instruction, unsigned lane, SimOutcome outcome,
                    const char *cause) {
    Dispatch *dispatch = wave->group->dispatch;
    wave->state = WAVE_FAILED;
    pthread_mutex_lock(&dispatch->lock);
    bool first = dispatch->result.outcome == SIM_FINISHED;
    if (first || (wave->group->index < dispatch->failed_group && outcome != SIM_TIMEOUT)) {
        dispatch->failed_group = wave->group->index;
        dispatch->result.outcome = outcome;
        describe(wave, instruction, lane, cause);
    }
    if (first && monotonic_seconds() + grace_seconds < dispatch->deadline)
        dispatch->deadline = monotonic_seconds() + grace_seconds;
    pthread_mutex_unlock(&dispatch->lock);
}

void wave_fail(Wave *wave, const Instruction *instruction, SimOutcome outcome, const char *cause) {
    wave_fail_lane(wave, instruction, LANES, outcome, cause);
}

// One of the kernel's pointer arguments.
typedef struct {
    Buffer name; // empty when there is none
    uint64_t value;
} Pointer;

static void find_pointer_of(Pointer *pointer, const Kernel *kernel, Bytes values, uint64_t lowest,
                            uint64_t highest) {
    for (size_t i = 0; i < kernel->argument_count; i++) {
        const KernelArgument *argument = &kernel->arguments[i];
        Bytes value;
        if (!text_equal(argument->kind, "global_buffer") ||
            !bytes_slice(&value, values, argument->offset, 8) ||
            load_u64(value.data) - lowest > highest - lowest)
            continue;
        pointer->value = load_u64(value.data);
        buffer_printf(&pointer->name, "argument %zu", i);
        if (*argument->name || *argument->type_name)
            buffer_printf(&pointer->name, " (%s%s%s)", argument->type_name,
                          *argument->type_name && *argument->name ? " " : "", argument->name);
        return;
    }
}

// The first whose value is in the range.
static Pointer find_pointer(const Dispatch *dispatch, uint64_t lowest, uint64_t highest) {
    const LoadedObject *object = code_object_at(&dispatch->sim->code, dispatch->entry->address);
    const Function *function = kernel_function(object, dispatch);
    Bytes values = address_space_view(&dispatch->sim->memory, dispatch->request->packet.kernarg);
    Metadata metadata = {0};
    Error ignored;
    Pointer pointer = {0};
    if (function && metadata_read(&metadata, &object->object, &ignored))
        for (size_t i = 0; !pointer.name.size && i < metadata.kernel_count; i++)
            if (text_equal(metadata.kernels[i].name, function->name))
                find_pointer_of(&pointer, &metadata.kernels[i], values, lowest, highest);
    metadata_free(&metadata);
    return pointer;
}

// Names the argument that points into the region, if one does.
static void add_region(Buffer *out, const Dispatch *dispatch, const SimRegion *region) {
    Pointer pointer =
        find_pointer(dispatch, region->address, region->address + region->size - (region->size > 0));
    if (pointer.name.size)
        buffer_printf(out, "%s%s", pointer.value != region->address ? "the buffer behind " : "",
                      buffer_text(&pointer.name));
    else
        buffer_printf(out, "the %s at 0x%" PRIx64, region->name, region->address);
    buffer_free(&pointer.name);
}

// When an argument that points to nothing explains the address, the nearest buffer is not to blame.
static bool add_stray_access(Buffer *out, const Access *access, const char *verb, uint64_t address) {
    enum { PAGE = 4096 };
    Dispatch *dispatch = access->wave->group->dispatch;
    Pointer pointer = find_pointer(dispatch, address - PAGE + 1, address);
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
    add_region(out, dispatch, &region);
    if (inside)
        buffer_add_text(out, ", which is read-only");
    else
        buffer_printf(out, ", which has %" PRIu64 " bytes", region.size);
}

void wave_fail_access(const Access *access, Space space, uint64_t address) {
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
    wave_fail_lane(wave, access->instruction, access->lane, SIM_MEMORY_FAULT, buffer_text(&cause));
    buffer_free(&cause);
}

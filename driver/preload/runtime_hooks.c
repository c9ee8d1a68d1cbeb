// What a kernel driver is never told, learnt through ROCr's interface for tools: the exact size of each
// buffer, and the code objects, with which a report can name kernels, arguments and source lines.

#include "base/os/clock.h"
#include "preload/memory.h"
#include "preload/queue.h"
#include "preload/runtime_mends.h"

typedef uint32_t Status; // 0 is success
typedef uint64_t Handle;
typedef void Function(void);
typedef Status CodeVisitor(Handle executable, Handle code, void *context);
typedef int64_t Wait(Handle signal, uint32_t condition, int64_t value, uint64_t timeout, uint32_t manner);

// The functions that are hooked have kept their places in these since ROCr 5.2.
typedef struct {
    uint32_t version[4];
    Function *functions[];
} Table;

typedef struct {
    uint32_t version[4];
    Table *core, *amd;
} Tables;

enum { CORE_ALLOCATE = 33, CORE_WAIT_RELAXED = 43, CORE_WAIT = 44 };
enum { CORE_DESTROY_EXECUTABLE = 84, CORE_FREEZE = 86, CORE_GET_EXTENSION = 98 };
enum { AMD_ALLOCATE = 13 };
enum { LOADER_EXTENSION = 0x201, INFO_BYTES = 5, INFO_SIZE = 6, INFO_BIAS = 8, INFO_ADDRESS = 9 };

static struct {
    Status (*allocate)(Handle region, size_t size, void **address);
    Status (*allocate_in_pool)(Handle pool, size_t size, uint32_t flags, void **address);
    Wait *wait, *wait_relaxed;
    Status (*freeze)(Handle executable, const char *options);
    Status (*destroy)(Handle executable);
    struct {
        Function *unused[3];
        Status (*for_each_code)(Handle executable, CodeVisitor *visit, void *context);
        Status (*get_info)(Handle code, uint32_t attribute, void *value);
    } loader;
} rocr;

// A code object that a GPU's simulator has been told of.
typedef struct Program {
    Handle executable;
    Gpu *gpu;
    uint64_t bias;
    uint8_t bytes[];
} Program;

static Status note_allocation(Status status, void *const *address, size_t size) {
    Driver *driver = driver_running();
    if (status == 0 && driver)
        memory_narrow(driver, (uintptr_t)*address, size);
    return status;
}

static Status allocate(Handle region, size_t size, void **address) {
    return note_allocation(rocr.allocate(region, size, address), address, size);
}

static Status allocate_in_pool(Handle pool, size_t size, uint32_t flags, void **address) {
    return note_allocation(rocr.allocate_in_pool(pool, size, flags, address), address, size);
}

// Runtimes spin while they wait for a kernel, which here would take a core from that kernel. ROCr can sleep
// only on a signal that has an event. A timeout counts the driver's clock, in nanoseconds.
static int64_t wait_asleep(Wait *real, Handle handle, uint32_t condition, int64_t value, uint64_t timeout) {
    enum { ASLEEP = 0 };
    const Signal *signal = (const Signal *)(uintptr_t)handle;
    Driver *driver = driver_running();
    if (!driver || !signal)
        return real(handle, condition, value, timeout, ASLEEP);
    if (!signal_meets(signal->value, condition, value))
        polling_wake(&driver->activity);
    if (signal->event_id)
        return real(handle, condition, value, timeout, ASLEEP);
    int64_t start = monotonic_nanoseconds();
    for (Poller poller = polling_start(&driver->activity);; polling_pause(&poller)) {
        int64_t seen = real(handle, condition, value, 0, ASLEEP);
        if (signal_meets(seen, condition, value) || (uint64_t)(monotonic_nanoseconds() - start) >= timeout)
            return seen;
    }
}

static int64_t wait(Handle signal, uint32_t condition, int64_t value, uint64_t timeout, uint32_t manner) {
    (void)manner;
    return wait_asleep(rocr.wait, signal, condition, value, timeout);
}

static int64_t wait_relaxed(Handle signal, uint32_t condition, int64_t value, uint64_t timeout,
                            uint32_t manner) {
    (void)manner;
    return wait_asleep(rocr.wait_relaxed, signal, condition, value, timeout);
}

static bool register_program(Driver *driver, Program *program, size_t size) {
    CodeObject object;
    Error ignored;
    if (!code_object_read(&object, (Bytes){program->bytes, size}, &ignored) ||
        !sim_add_code(program->gpu->sim, &object, program->bias, &ignored))
        return false;
    pthread_mutex_lock(&driver->lock);
    bool ok = VECTOR_PUSH(&driver->programs, program);
    pthread_mutex_unlock(&driver->lock);
    if (!ok)
        sim_remove_code(program->gpu->sim, program->bias);
    return ok;
}

// Code that cannot be described still runs, so no failure here reaches the program.
static Status add_program(Handle executable, Handle code, void *driver) {
    const void *bytes = NULL;
    uint64_t size = 0;
    uint64_t bias = 0;
    uint64_t address = 0;
    if (rocr.loader.get_info(code, INFO_BYTES, (void *)&bytes) ||
        rocr.loader.get_info(code, INFO_SIZE, &size) || rocr.loader.get_info(code, INFO_BIAS, &bias) ||
        rocr.loader.get_info(code, INFO_ADDRESS, &address))
        return 0;
    Gpu *gpu = memory_owner(driver, address);
    Program *program = gpu && bytes ? malloc(sizeof *program + size) : NULL;
    if (!program)
        return 0;
    *program = (Program){executable, gpu, bias};
    memcpy(program->bytes, bytes, size);
    if (!register_program(driver, program, size))
        free(program);
    return 0;
}

static Status freeze(Handle executable, const char *options) {
    Status status = rocr.freeze(executable, options);
    if (status == 0 && driver_running())
        rocr.loader.for_each_code(executable, add_program, driver_running());
    return status;
}

static void remove_programs(Driver *driver, Handle executable) {
    pthread_mutex_lock(&driver->lock);
    for (size_t i = driver->programs.count; i-- > 0;) {
        Program *program = driver->programs.items[i];
        if (program->executable == executable) {
            sim_remove_code(program->gpu->sim, program->bias);
            driver->programs.items[i] = driver->programs.items[--driver->programs.count];
            free(program);
        }
    }
    pthread_mutex_unlock(&driver->lock);
}

static Status destroy(Handle executable) {
    if (driver_running())
        remove_programs(driver_running(), executable);
    return rocr.destroy(executable);
}

// Puts `hook` into the slot, and keeps what was there.
#define HOOK(slot, hook)                                                                                     \
    if ((slot) != (Function *)(hook))                                                                        \
    rocr.hook = (__typeof__(rocr.hook))(slot), (slot) = (Function *)(hook)

// ROCr calls this in each library that HSA_TOOLS_LIB names.
EXPORTED bool OnLoad(Tables *tables, uint64_t version, uint64_t failed_count,
                     const char *const *failed_names);

bool OnLoad(Tables *tables, uint64_t version, uint64_t failed_count, const char *const *failed_names) {
    (void)version, (void)failed_count, (void)failed_names;
    Function **core = tables->core->functions;
    Status (*get_extension)(uint16_t extension, uint16_t major, size_t size, void *table) =
        (__typeof__(get_extension))core[CORE_GET_EXTENSION];
    runtime_mends_start((const void *)(uintptr_t)get_extension);
    if (get_extension(LOADER_EXTENSION, 1, sizeof rocr.loader, &rocr.loader) != 0)
        return false;
    HOOK(core[CORE_ALLOCATE], allocate);
    HOOK(core[CORE_WAIT], wait);
    HOOK(core[CORE_WAIT_RELAXED], wait_relaxed);
    HOOK(core[CORE_FREEZE], freeze);
    HOOK(core[CORE_DESTROY_EXECUTABLE], destroy);
    HOOK(tables->amd->functions[AMD_ALLOCATE], allocate_in_pool);
    return true;
}

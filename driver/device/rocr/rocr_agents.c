#include "device/rocr/rocr_agents.h"

#include "base/os/file.h"
#include "base/text.h"
#include "format/target/triple.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/resource.h>

static struct {
    pthread_once_t once;
    bool ok;
    atomic_bool is_alone;
    _Atomic(const StrList *) prefixes;
    Error error;
    const char *path;
    RocrHandle host_agent;
    RocrPools host_pools;
    VECTOR(RocrGpu) gpus;
} machine = {.once = PTHREAD_ONCE_INIT};

static RocrStatus add_pool(RocrHandle pool, void *context) {
    RocrPools *pools = context;
    RocrEnum segment;
    size_t size;
    uint32_t flags;
    bool allocates;
    if (rocr.amd_memory_pool_get_info(pool, ROCR_AMD_MEMORY_POOL_INFO_SEGMENT, &segment) ||
        rocr.amd_memory_pool_get_info(pool, ROCR_AMD_MEMORY_POOL_INFO_SIZE, &size) ||
        rocr.amd_memory_pool_get_info(pool, ROCR_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, &flags) ||
        rocr.amd_memory_pool_get_info(pool, ROCR_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED, &allocates))
        return ROCR_STATUS_ERROR;
    if (segment == ROCR_AMD_SEGMENT_GROUP)
        pools->lds_size = size;
    if (segment != ROCR_AMD_SEGMENT_GLOBAL || !allocates || size == 0)
        return ROCR_STATUS_SUCCESS;
    if (flags & ROCR_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT)
        pools->kernarg = pool;
    else if (flags & ROCR_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED)
        pools->fine = pool;
    else if (flags & ROCR_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED && size > pools->coarse_size) {
        pools->coarse = pool;
        pools->coarse_size = size;
    }
    return ROCR_STATUS_SUCCESS;
}

static bool read_pools(RocrPools *pools, RocrHandle agent, Error *err) {
    return rocr_check(rocr.amd_agent_iterate_memory_pools(agent, add_pool, pools), "list memory pools", err);
}

static bool read_attribute(void *value, RocrHandle agent, RocrEnum attribute, Error *err) {
    return rocr_check(rocr.agent_get_info(agent, attribute, value), "describe a device", err);
}

static bool read_target(Target *target, RocrHandle agent, Error *err) {
    RocrHandle isa;
    uint32_t length;
    char name[256] = "";
    if (!read_attribute(&isa, agent, ROCR_AGENT_INFO_ISA, err) ||
        !rocr_check(rocr.isa_get_info_alt(isa, ROCR_ISA_INFO_NAME_LENGTH, &length), "name a GPU", err) ||
        (length < sizeof name &&
         !rocr_check(rocr.isa_get_info_alt(isa, ROCR_ISA_INFO_NAME, name), "name a GPU", err)))
        return false;
    Triple triple;
    if (!triple_parse(&triple, name) || !target_parse(target, name, err))
        return error_set(err, "ROCr names a GPU '%s', which is no target", name);
    // ROCr names a gfx125x without its sramecc setting, and there is no usual one to assume.
    if (target->processor && target->processor->major < 12)
        *target = target_usual_features(*target);
    return true;
}

static bool add_gpu(RocrHandle agent, Error *err) {
    RocrGpu gpu = {.agent = agent};
    const struct {
        RocrEnum attribute;
        void *value;
    } rows[] = {{ROCR_AGENT_INFO_PROFILE, &gpu.profile},
                {ROCR_AGENT_INFO_WORKGROUP_MAX_SIZE, &gpu.max_group_size},
                {ROCR_AGENT_INFO_QUEUE_MIN_SIZE, &gpu.queue_size},
                {ROCR_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT, &gpu.info.compute_units},
                {ROCR_AMD_AGENT_INFO_MAX_WAVES_PER_CU, &gpu.waves_per_unit},
                {ROCR_AMD_AGENT_INFO_PRODUCT_NAME, gpu.info.product}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (!read_attribute(rows[i].value, agent, rows[i].attribute, err))
            return false;
    return read_target(&gpu.info.device.target, agent, err) && read_pools(&gpu.pools, agent, err) &&
           rocr_check(rocr.system_get_info(ROCR_SYSTEM_INFO_TIMESTAMP_FREQUENCY, &gpu.ticks_per_second),
                      "read the clock's rate", err) &&
           (VECTOR_PUSH(&machine.gpus, gpu) || error_no_memory(err));
}

// A NUMA node may have processors and no memory, so the host is the first that has some.
static RocrStatus add_agent(RocrHandle agent, void *err) {
    RocrEnum type;
    bool ok = read_attribute(&type, agent, ROCR_AGENT_INFO_DEVICE, err);
    if (ok && type == ROCR_DEVICE_TYPE_GPU)
        ok = add_gpu(agent, err);
    if (ok && type == ROCR_DEVICE_TYPE_CPU && !machine.host_pools.kernarg.handle) {
        machine.host_agent = agent;
        ok = read_pools(&machine.host_pools, agent, err);
    }
    return ok ? ROCR_STATUS_SUCCESS : ROCR_STATUS_INFO_BREAK;
}

// What ROCr cannot tell is taken to be there.
static bool lacks_host_atomics(const RocrGpu *gpu) {
    RocrLink links[8];
    uint32_t count = 0;
    RocrHandle pool = gpu->host_pools.fine;
    if (rocr.amd_agent_memory_pool_get_info(gpu->agent, pool, ROCR_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS,
                                            &count) ||
        count == 0 || count > COUNT_OF(links) ||
        rocr.amd_agent_memory_pool_get_info(gpu->agent, pool, ROCR_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO,
                                            links))
        return false;
    bool has_atomics = true;
    for (uint32_t i = 0; i < count; i++)
        has_atomics = has_atomics && links[i].has_atomics_32 && links[i].has_atomics_64;
    return !has_atomics;
}

static void complete_gpu(RocrGpu *gpu, size_t index) {
    DeviceInfo *device = &gpu->info.device;
    gpu->host_agent = machine.host_agent;
    gpu->host_pools = machine.host_pools;
    if (!gpu->host_pools.fine.handle)
        gpu->host_pools.fine = gpu->host_pools.kernarg;
    gpu->info.memory_size = gpu->pools.coarse_size;
    device->name = gpu->name;
    device->is_gpu = true;
    device->lacks_host_atomics = lacks_host_atomics(gpu);
    device->simulated = text_equal(gpu->info.product, SIM_PRODUCT_NAME);
    const char *product = device->simulated ? "" : gpu->info.product;
    (void)snprintf(gpu->name, sizeof gpu->name, "%sGPU %u (%s%s%s)", device->simulated ? "simulated " : "",
                   (unsigned)index, device->target.name, *product ? ", " : "", product);
}

// It hears of the whole process. Unless some handler succeeds, ROCr reports the event and aborts, which a
// program that has kernels of its own counts on: they would otherwise never end.
static RocrStatus note_event(const RocrEvent *event, void *context) {
    (void)context;
    bool is_fault = event->type == ROCR_AMD_GPU_MEMORY_FAULT_EVENT;
    for (size_t i = 0; (is_fault || event->type == ROCR_AMD_GPU_HW_EXCEPTION_EVENT) && i < machine.gpus.count;
         i++) {
        RocrGpu *gpu = &machine.gpus.items[i];
        if (gpu->agent.handle != event->agent.handle)
            continue;
        unsigned running = gpu->running;
        if (gpu->loss == LOSS_NONE) {
            gpu->fault_address = event->address;
            gpu->has_one_suspect = machine.is_alone && running == 1;
            gpu->loss = is_fault ? LOSS_PAGE_FAULT : LOSS_RESET;
        }
        return machine.is_alone || running > 0 ? ROCR_STATUS_SUCCESS : ROCR_STATUS_ERROR;
    }
    return ROCR_STATUS_ERROR;
}

static bool survey(Error *err) {
    if (!rocr_start(&machine.path, machine.prefixes, err))
        return false;
    RocrStatus status = rocr.iterate_agents(add_agent, err);
    if (status == ROCR_STATUS_INFO_BREAK || !rocr_check(status, "list the GPUs", err))
        return false;
    if (machine.gpus.count == 0)
        return error_set(err, "ROCr (%s) finds no GPU", machine.path) ||
               error_note(err, "check ROCR_VISIBLE_DEVICES, your permission on /dev/dri/renderD*, and that "
                               "this ROCm release knows the GPU");
    if (!machine.host_pools.kernarg.handle)
        return error_set(err, "ROCr (%s) offers no memory for kernel arguments", machine.path);
    for (size_t i = 0; i < machine.gpus.count; i++)
        complete_gpu(&machine.gpus.items[i], i);
    return rocr_check(rocr.amd_register_system_event_handler(note_event, NULL), "watch for faults", err);
}

static void start(void) {
    machine.ok = survey(&machine.error);
}

RocrGpu *rocr_gpu(size_t index) {
    pthread_once(&machine.once, start);
    return machine.ok && index < machine.gpus.count ? &machine.gpus.items[index] : NULL;
}

static bool check_not_reset(const RocrGpu *gpu, Error *err) {
    return gpu->loss != LOSS_RESET || error_set(err, "%s was reset, and has lost its memory", gpu->name) ||
           error_note(err, "this process cannot use it again; 'sudo dmesg' says why the driver reset it");
}

bool rocr_gpu_check(const RocrGpu *gpu, Error *err) {
    if (gpu->loss != LOSS_PAGE_FAULT)
        return check_not_reset(gpu, err);
    return error_set(err, "%s was stopped earlier, by a bad access to address %#" PRIx64, gpu->name,
                     gpu->fault_address) ||
           error_note(err, "this process cannot use it again");
}

bool rocr_gpu_check_running(const RocrGpu *gpu, Error *err) {
    if (gpu->loss != LOSS_PAGE_FAULT)
        return check_not_reset(gpu, err);
    (void)error_set(err, "%s stopped at a bad access to address %#" PRIx64, gpu->name, gpu->fault_address);
    if (!gpu->has_one_suspect)
        (void)error_note(err, "any kernel that this process was running then may have made it");
    return error_note(err, "this process cannot use it again; the simulator names the access and its line");
}

void gpu_prefer_runtime(const StrList *prefixes) {
    const StrList *none = NULL;
    atomic_compare_exchange_strong(&machine.prefixes, &none, prefixes);
}

// ROCr dumps the GPU's memory into the current folder after a trap or a fault, as far as this limit allows.
void gpu_claim_process(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_CORE, &limit) == 0)
        (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, limit.rlim_max});
    machine.is_alone = true;
}

bool gpu_count(size_t *count, Error *err) {
    *count = rocr_gpu(0) ? machine.gpus.count : 0;
    if (*count == 0)
        *err = machine.error;
    return *count > 0;
}

const GpuInfo *gpu_info(size_t index) {
    const RocrGpu *gpu = rocr_gpu(index);
    return gpu ? &gpu->info : NULL;
}

const char *gpu_runtime_path(void) {
    pthread_once(&machine.once, start);
    return machine.path;
}

bool gpu_may_exist(void) {
    return file_exists(KERNEL_DRIVER_PATH) || file_exists(WINDOWS_DRIVER_PATH);
}

// Windows offers its driver whatever the GPU is.
bool gpu_driver_is_present(void) {
    return gpu_runtime_path() || file_exists(KERNEL_DRIVER_PATH);
}

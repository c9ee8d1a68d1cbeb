#include "device/rocr/rocr_agents.h"

#include "base/os/file.h"
#include "base/text.h"
#include "format/target/triple.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

static struct {
    pthread_once_t once;
    bool ok;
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

static void complete_gpu(RocrGpu *gpu, size_t index) {
    DeviceInfo *device = &gpu->info.device;
    gpu->host_agent = machine.host_agent;
    gpu->host_pools = machine.host_pools;
    if (!gpu->host_pools.fine.handle)
        gpu->host_pools.fine = gpu->host_pools.kernarg;
    gpu->info.memory_size = gpu->pools.coarse_size;
    device->name = gpu->name;
    device->is_gpu = true;
    device->simulated = text_equal(gpu->info.product, SIM_PRODUCT_NAME);
    const char *product = device->simulated ? "" : gpu->info.product;
    (void)snprintf(gpu->name, sizeof gpu->name, "%sGPU %u (%s%s%s)", device->simulated ? "simulated " : "",
                   (unsigned)index, device->target.name, *product ? ", " : "", product);
}

// Unless a handler succeeds, ROCr aborts the process.
static RocrStatus note_event(const RocrEvent *event, void *context) {
    (void)context;
    for (size_t i = 0; event->type == ROCR_AMD_GPU_MEMORY_FAULT_EVENT && i < machine.gpus.count; i++) {
        RocrGpu *gpu = &machine.gpus.items[i];
        if (gpu->agent.handle == event->agent.handle) {
            gpu->fault_address = event->address;
            gpu->is_lost = true;
            return ROCR_STATUS_SUCCESS;
        }
    }
    return ROCR_STATUS_ERROR;
}

static bool survey(Error *err) {
    if (!rocr_start(&machine.path, err))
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

bool rocr_gpu_check(const RocrGpu *gpu, Error *err) {
    return !gpu->is_lost ||
           error_set(err, "%s stopped at a bad access to address %#" PRIx64, gpu->name, gpu->fault_address) ||
           error_note(err, "this process cannot use it again; the simulator names the access and its line");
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

bool gpu_driver_is_present(void) {
    return gpu_runtime_path() || file_exists(KERNEL_DRIVER_PATH);
}

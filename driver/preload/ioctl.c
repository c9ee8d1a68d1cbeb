// The driver's requests.

#include "isa/integer_math.h"
#include "preload/events.h"
#include "preload/queue.h"
#include "preload/sharing.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <time.h>

// The first with which ROCr lets a program map memory itself. The next promises samples of the program
// counter.
enum { MAJOR_VERSION = 1, MINOR_VERSION = 15 };

// AMDKFD_IOC_AVAILABLE_MEMORY, which headers before Linux 6.0 lack.
enum { NUMBER_AVAILABLE_MEMORY = 0x23 };
typedef struct {
    uint64_t available;
    uint32_t gpu_id;
} AvailableMemory;

static int get_version(struct kfd_ioctl_get_version_args *arguments) {
    *arguments = (struct kfd_ioctl_get_version_args){MAJOR_VERSION, MINOR_VERSION};
    return 0;
}

static int get_clocks(struct kfd_ioctl_get_clock_counters_args *arguments) {
    struct timespec now;
    clock_gettime(CLOCK_BOOTTIME, &now);
    arguments->gpu_clock_counter = sim_clock();
    arguments->system_clock_freq = 1000000000;
    arguments->cpu_clock_counter = arguments->system_clock_counter =
        (uint64_t)now.tv_sec * arguments->system_clock_freq + (uint64_t)now.tv_nsec;
    return 0;
}

static int get_apertures(const Driver *driver, struct kfd_ioctl_get_process_apertures_new_args *arguments) {
    struct kfd_process_device_apertures *apertures =
        (void *)(uintptr_t)arguments->kfd_process_device_apertures_ptr;
    const uint64_t lds = (uint64_t)SIM_SHARED_APERTURE << 32;
    const uint64_t scratch = (uint64_t)SIM_PRIVATE_APERTURE << 32;
    for (uint32_t i = 0; i < arguments->num_of_nodes && i < driver->gpu_count; i++)
        apertures[i] = (struct kfd_process_device_apertures){.lds_base = lds,
                                                             .lds_limit = lds + UINT32_MAX,
                                                             .scratch_base = scratch,
                                                             .scratch_limit = scratch + UINT32_MAX,
                                                             .gpuvm_base = 1U << 24,
                                                             .gpuvm_limit = (1ULL << 47) - 1,
                                                             .gpu_id = FIRST_GPU_ID + i};
    if (arguments->num_of_nodes == 0 || arguments->num_of_nodes > driver->gpu_count)
        arguments->num_of_nodes = (uint32_t)driver->gpu_count;
    return 0;
}

// The command line has settled the mode. A negative value asks what it is.
static int set_xnack(const Driver *driver, struct kfd_ioctl_set_xnack_mode_args *arguments) {
    bool enabled = false;
    for (size_t i = 0; i < driver->gpu_count; i++)
        enabled = enabled || driver->gpus[i].target.xnack == FEATURE_ON;
    if (arguments->xnack_enabled >= 0 && arguments->xnack_enabled != enabled)
        return EPERM;
    arguments->xnack_enabled = enabled;
    return 0;
}

static int get_available(Driver *driver, AvailableMemory *arguments) {
    const Gpu *gpu = driver_find_gpu(driver, arguments->gpu_id);
    if (gpu)
        arguments->available = memory_available(driver, gpu);
    return gpu ? 0 : EINVAL;
}

// The rows of gfx8's table of tilings that ROCr picks, in the places where the kernel driver has them.
static uint32_t tiling_at(uint32_t index) {
    enum { LINEAR_ALIGNED = 1 << 2, TILED_1D = 2 << 2, TILED_2D = 4 << 2, THIN = 1 << 22 };
    return index == 8 ? LINEAR_ALIGNED : index == 14 ? TILED_2D | THIN : TILED_1D | THIN;
}

static int get_tiling(struct kfd_ioctl_get_tile_config_args *arguments) {
    enum { MODES = 32, MACRO_MODES = 16 };
    arguments->num_tile_configs = LESSER(arguments->num_tile_configs, MODES);
    arguments->num_macro_tile_configs = LESSER(arguments->num_macro_tile_configs, MACRO_MODES);
    for (uint32_t i = 0; i < arguments->num_tile_configs; i++)
        ((uint32_t *)(uintptr_t)arguments->tile_config_ptr)[i] = tiling_at(i);
    for (uint32_t i = 0; i < arguments->num_macro_tile_configs; i++)
        ((uint32_t *)(uintptr_t)arguments->macro_tile_config_ptr)[i] = 0;
    arguments->gb_addr_config = arguments->num_banks = arguments->num_ranks = 0;
    return 0;
}

// A queue for cooperative launches gets the GPU's barriers from the first on.
static int allocate_wave_sync(struct kfd_ioctl_alloc_queue_gws_args *arguments) {
    arguments->first_gws = 0;
    return 0;
}

// By number alone, since the sizes of the arguments grow between releases.
int driver_ioctl(Driver *driver, unsigned long request, void *arguments) {
    const uint32_t *id = arguments;
    switch (_IOC_TYPE(request) == AMDKFD_IOCTL_BASE ? _IOC_NR(request) : 0) {
    case _IOC_NR(AMDKFD_IOC_GET_VERSION): return get_version(arguments);
    case _IOC_NR(AMDKFD_IOC_GET_CLOCK_COUNTERS): return get_clocks(arguments);
    case _IOC_NR(AMDKFD_IOC_GET_PROCESS_APERTURES_NEW): return get_apertures(driver, arguments);
    case _IOC_NR(AMDKFD_IOC_SET_XNACK_MODE): return set_xnack(driver, arguments);
    case _IOC_NR(AMDKFD_IOC_GET_TILE_CONFIG): return get_tiling(arguments);
    case NUMBER_AVAILABLE_MEMORY: return get_available(driver, arguments);
    case _IOC_NR(AMDKFD_IOC_ALLOC_MEMORY_OF_GPU): return memory_allocate(driver, arguments);
    case _IOC_NR(AMDKFD_IOC_FREE_MEMORY_OF_GPU): return memory_free(driver, load_u64(arguments));
    case _IOC_NR(AMDKFD_IOC_MAP_MEMORY_TO_GPU): return memory_map(driver, arguments);
    case _IOC_NR(AMDKFD_IOC_UNMAP_MEMORY_FROM_GPU): return memory_unmap(driver, arguments);
    case NUMBER_EXPORT_DMABUF: return sharing_export_dmabuf(driver, arguments);
    case _IOC_NR(AMDKFD_IOC_GET_DMABUF_INFO): return sharing_describe_dmabuf(arguments);
    case _IOC_NR(AMDKFD_IOC_IMPORT_DMABUF): return sharing_import_dmabuf(driver, arguments);
    case NUMBER_EXPORT_HANDLE: return sharing_export_handle(driver, arguments);
    case NUMBER_IMPORT_HANDLE: return sharing_import_handle(driver, arguments);
    case _IOC_NR(AMDKFD_IOC_CREATE_QUEUE): return queue_create(driver, arguments);
    case _IOC_NR(AMDKFD_IOC_DESTROY_QUEUE): return queue_destroy(driver, *id);
    case _IOC_NR(AMDKFD_IOC_ALLOC_QUEUE_GWS): return allocate_wave_sync(arguments);
    case _IOC_NR(AMDKFD_IOC_CREATE_EVENT): return events_create(driver, arguments);
    case _IOC_NR(AMDKFD_IOC_DESTROY_EVENT): return events_destroy(driver, *id);
    case _IOC_NR(AMDKFD_IOC_SET_EVENT): return events_set(driver, *id);
    case _IOC_NR(AMDKFD_IOC_RESET_EVENT): return events_reset(driver, *id);
    case _IOC_NR(AMDKFD_IOC_WAIT_EVENTS): return events_wait(driver, arguments);
    // The simulator has its own scratch and trap handling, no caches, and no scheduler to tune.
    case _IOC_NR(AMDKFD_IOC_ACQUIRE_VM):
    case _IOC_NR(AMDKFD_IOC_SET_MEMORY_POLICY):
    case _IOC_NR(AMDKFD_IOC_SET_SCRATCH_BACKING_VA):
    case _IOC_NR(AMDKFD_IOC_SET_TRAP_HANDLER):
    case _IOC_NR(AMDKFD_IOC_UPDATE_QUEUE):
    case _IOC_NR(AMDKFD_IOC_SET_CU_MASK): return 0;
    default: return EINVAL;
    }
}

// The places of these in ROCr's tables have changed between releases, so they are replaced by name.
#include "preload/runtime_mends.h"

#include "preload/memory.h"

#include <dlfcn.h>

typedef uint32_t Status; // 0 is success

EXPORTED Status hsa_amd_ipc_memory_create(void *address, size_t size, void *handle);
EXPORTED Status hsa_amd_agents_allow_access(uint32_t count, const void *agents, const void *flags,
                                            const void *address);

enum { NOT_INITIALIZED = 0x100b };

static __typeof__(&hsa_amd_ipc_memory_create) create;
static __typeof__(&hsa_amd_agents_allow_access) allow;

// A program may have opened ROCr for itself, and under another name.
void runtime_mends_start(const void *within_rocr) {
    Dl_info place;
    void *library = dladdr(within_rocr, &place) ? dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (!library)
        return;
    create = (__typeof__(create))(uintptr_t)dlsym(library, "hsa_amd_ipc_memory_create");
    allow = (__typeof__(allow))(uintptr_t)dlsym(library, "hsa_amd_agents_allow_access");
    dlclose(library);
}

// ROCr takes memory that ends within a page for a part of a larger block, which here it never is.
Status hsa_amd_ipc_memory_create(void *address, size_t size, void *handle) {
    enum { PAGE = 4096 };
    return create ? create(address, align_up(size, PAGE), handle) : NOT_INITIALIZED;
}

// HIP keeps the source of a copy pinned after the program has freed it. Where the driver has no shared
// virtual memory, ROCr takes new memory at that address for the old, and maps nothing.
Status hsa_amd_agents_allow_access(uint32_t count, const void *agents, const void *flags,
                                   const void *address) {
    Status status = allow ? allow(count, agents, flags, address) : NOT_INITIALIZED;
    if (status == 0 && driver_running())
        memory_map_if_hidden(driver_running(), (uintptr_t)address);
    return status;
}

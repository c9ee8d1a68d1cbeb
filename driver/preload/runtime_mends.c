// Two of ROCr's functions that go wrong here and not on a usual machine. Their places in its tables have
// changed between releases, so they are replaced by name.

#include "preload/memory.h"

#include <dlfcn.h>

typedef uint32_t Status; // 0 is success

EXPORTED Status hsa_amd_ipc_memory_create(void *address, size_t size, void *handle);
EXPORTED Status hsa_amd_agents_allow_access(uint32_t count, const void *agents, const void *flags,
                                            const void *address);

enum { NOT_INITIALIZED = 0x100b };

// ROCr is not among those that follow this library when the program has opened it for itself.
static void *rocr_function(const char *name) {
    void *function = dlsym(RTLD_NEXT, name);
    void *library = function ? NULL : dlopen("libhsa-runtime64.so.1", RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        return function;
    function = dlsym(library, name);
    dlclose(library);
    return function;
}

#define ORIGINAL(name) ((__typeof__(&(name)))(uintptr_t)rocr_function(#name))

// ROCr takes memory that ends within a page for a part of a larger block, which here it never is.
Status hsa_amd_ipc_memory_create(void *address, size_t size, void *handle) {
    enum { PAGE = 4096 };
    __typeof__(&hsa_amd_ipc_memory_create) create = ORIGINAL(hsa_amd_ipc_memory_create);
    return create ? create(address, align_up(size, PAGE), handle) : NOT_INITIALIZED;
}

// HIP keeps the source of a copy pinned after the program has freed it. Where the driver has no shared
// virtual memory, ROCr takes new memory at that address for the old, and maps nothing.
Status hsa_amd_agents_allow_access(uint32_t count, const void *agents, const void *flags,
                                   const void *address) {
    __typeof__(&hsa_amd_agents_allow_access) allow = ORIGINAL(hsa_amd_agents_allow_access);
    Status status = allow ? allow(count, agents, flags, address) : NOT_INITIALIZED;
    if (status == 0 && driver_running())
        memory_map_if_hidden(driver_running(), (uintptr_t)address);
    return status;
}

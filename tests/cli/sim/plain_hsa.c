// An HSA program with no HIP: on each GPU it fills device memory, copies it back, and prints the last word.
// With an argument, it then counts the queues that it can make.

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <stdio.h>

static hsa_status_t take_global_pool(hsa_amd_memory_pool_t pool, void *found) {
    hsa_amd_segment_t segment;
    hsa_status_t status = hsa_amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_SEGMENT, &segment);
    if (status || segment != HSA_AMD_SEGMENT_GLOBAL)
        return status;
    *(hsa_amd_memory_pool_t *)found = pool;
    return HSA_STATUS_INFO_BREAK;
}

static void count_queues(hsa_agent_t agent) {
    int count = 0;
    for (hsa_queue_t *queue;
         count < 1000 && !hsa_queue_create(agent, 64, HSA_QUEUE_TYPE_MULTI, NULL, NULL, 0, 0, &queue);)
        count++;
    printf("%d queues\n", count);
}

static hsa_status_t try_agent(hsa_agent_t agent, void *counts_queues) {
    enum { COUNT = 1000 };
    hsa_device_type_t type;
    hsa_status_t status = hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type);
    if (status || type != HSA_DEVICE_TYPE_GPU)
        return status;
    char name[64];
    hsa_amd_memory_pool_t pool;
    void *device;
    uint32_t words[COUNT] = {0};
    if (hsa_agent_get_info(agent, HSA_AGENT_INFO_NAME, name) ||
        hsa_amd_agent_iterate_memory_pools(agent, take_global_pool, &pool) != HSA_STATUS_INFO_BREAK ||
        hsa_amd_memory_pool_allocate(pool, sizeof words, 0, &device) ||
        hsa_amd_memory_fill(device, 0xc0ffee, COUNT) || hsa_memory_copy(words, device, sizeof words))
        return HSA_STATUS_ERROR;
    printf("%s %x\n", name, words[COUNT - 1]);
    if (counts_queues)
        count_queues(agent);
    return hsa_amd_memory_pool_free(device);
}

int main(int argc, char **argv) {
    return hsa_init() || hsa_iterate_agents(try_agent, argc > 1 ? argv : NULL) ||
           (argc == 1 && hsa_shut_down());
}

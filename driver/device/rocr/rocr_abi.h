// The part of ROCr's interface that the loader uses, so that building needs none of its headers.
// tests/unit/device/rocr/rocr_abi.c checks all of it against them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// ROCR_NAME stands for ROCr's HSA_NAME.
#define ROCR_CONSTANTS(X)                                                                                    \
    X(STATUS_SUCCESS, 0)                                                                                     \
    X(STATUS_INFO_BREAK, 1)                                                                                  \
    X(STATUS_ERROR_MEMORY_APERTURE_VIOLATION, 41)                                                            \
    X(STATUS_ERROR_ILLEGAL_INSTRUCTION, 42)                                                                  \
    X(STATUS_ERROR_MEMORY_FAULT, 43)                                                                         \
    X(STATUS_ERROR, 0x1000)                                                                                  \
    X(STATUS_ERROR_OUT_OF_RESOURCES, 0x1008)                                                                 \
    X(STATUS_ERROR_INVALID_ALLOCATION, 0x1003)                                                               \
    X(STATUS_ERROR_EXCEPTION, 0x1016)                                                                        \
    X(SYSTEM_INFO_TIMESTAMP_FREQUENCY, 3)                                                                    \
    X(AGENT_INFO_PROFILE, 4)                                                                                 \
    X(AGENT_INFO_WORKGROUP_MAX_SIZE, 8)                                                                      \
    X(AGENT_INFO_QUEUE_MIN_SIZE, 13)                                                                         \
    X(AGENT_INFO_DEVICE, 17)                                                                                 \
    X(AGENT_INFO_ISA, 19)                                                                                    \
    X(AMD_AGENT_INFO_COMPUTE_UNIT_COUNT, 0xa002)                                                             \
    X(AMD_AGENT_INFO_PRODUCT_NAME, 0xa009)                                                                   \
    X(AMD_AGENT_INFO_MAX_WAVES_PER_CU, 0xa00a)                                                               \
    X(DEVICE_TYPE_CPU, 0)                                                                                    \
    X(DEVICE_TYPE_GPU, 1)                                                                                    \
    X(ISA_INFO_NAME_LENGTH, 0)                                                                               \
    X(ISA_INFO_NAME, 1)                                                                                      \
    X(AMD_MEMORY_POOL_INFO_SEGMENT, 0)                                                                       \
    X(AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, 1)                                                                  \
    X(AMD_MEMORY_POOL_INFO_SIZE, 2)                                                                          \
    X(AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED, 5)                                                         \
    X(AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS, 1)                                                           \
    X(AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO, 2)                                                               \
    X(AMD_SEGMENT_GLOBAL, 0)                                                                                 \
    X(AMD_SEGMENT_GROUP, 3)                                                                                  \
    X(AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT, 1)                                                           \
    X(AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED, 2)                                                           \
    X(AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED, 4)                                                         \
    X(AMD_GPU_MEMORY_FAULT_EVENT, 0)                                                                         \
    X(DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, 0)                                                                \
    X(EXECUTABLE_SYMBOL_INFO_TYPE, 0)                                                                        \
    X(EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE, 9)                                                               \
    X(EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS, 21)                                                           \
    X(EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, 22)                                                              \
    X(SYMBOL_KIND_VARIABLE, 0)                                                                               \
    X(SYMBOL_KIND_KERNEL, 1)                                                                                 \
    X(ACCESS_PERMISSION_RW, 3)                                                                               \
    X(QUEUE_TYPE_MULTI, 0)                                                                                   \
    X(SIGNAL_CONDITION_LT, 2)                                                                                \
    X(WAIT_STATE_BLOCKED, 0)

#define ROCR_ENUMERATOR(name, value) ROCR_##name = (value),
enum { ROCR_CONSTANTS(ROCR_ENUMERATOR) };
// ROCr 5.2 does not tell of a reset.
enum { ROCR_AMD_GPU_HW_EXCEPTION_EVENT = 1 };

typedef uint32_t RocrStatus;
typedef uint32_t RocrEnum;

// The test puts ROCr's own types in place of these, to compare the functions' signatures.
#ifndef ROCR_TYPE
#define ROCR_TYPE(ours, theirs) ours
#endif

// Agents, pools, signals and the like are all passed so.
typedef struct {
    uint64_t handle;
} RocrHandle;

// The start of amd_queue_t.
typedef struct {
    uint32_t type, features;
    void *packets;
    RocrHandle doorbell;
    uint32_t packet_count, reserved;
    uint64_t id;
    uint32_t unused[6];
    uint32_t shared_aperture, private_aperture;
} RocrQueue;

typedef struct {
    RocrEnum type;
    RocrHandle agent;
    uint64_t address; // of a memory fault
} RocrEvent;

// One step of the way from an agent to a pool.
typedef struct {
    uint32_t unused[4];
    bool has_atomics_32, has_atomics_64, is_coherent;
    RocrEnum type;
    uint32_t distance;
} RocrLink;

typedef struct {
    uint64_t start, end;
} RocrTimes;

typedef struct {
    RocrEnum geometry;
    size_t width, height, depth, layers;
    RocrEnum type, order;
} RocrImage;

typedef struct {
    size_t size, alignment;
} RocrImageRoom;

typedef struct {
    uint32_t origin[3], size[3];
} RocrRegion;

typedef struct {
    RocrEnum is_normalized, is_linear, addressing;
} RocrSampler;

#define ROCR_IMAGE ROCR_TYPE(RocrHandle, hsa_ext_image_t)
#define ROCR_SHAPE ROCR_TYPE(RocrImage, hsa_ext_image_descriptor_t)
#define ROCR_REGION ROCR_TYPE(RocrRegion, hsa_ext_image_region_t)
#define ROCR_SAMPLER ROCR_TYPE(RocrHandle, hsa_ext_sampler_t)
#define ROCR_AGENT ROCR_TYPE(RocrHandle, hsa_agent_t)
#define ROCR_POOL ROCR_TYPE(RocrHandle, hsa_amd_memory_pool_t)
#define ROCR_SIGNAL ROCR_TYPE(RocrHandle, hsa_signal_t)
#define ROCR_READER ROCR_TYPE(RocrHandle, hsa_code_object_reader_t)
#define ROCR_EXECUTABLE ROCR_TYPE(RocrHandle, hsa_executable_t)
#define ROCR_SYMBOL ROCR_TYPE(RocrHandle, hsa_executable_symbol_t)
#define ROCR_QUEUE ROCR_TYPE(RocrQueue, hsa_queue_t)

// The result, the name without "hsa_", and the parameters.
// clang-format off
#define ROCR_FUNCTIONS(X) \
    X(RocrStatus, init, void) \
    X(RocrStatus, status_string, RocrStatus, const char **) \
    X(RocrStatus, system_get_info, RocrEnum, void *) \
    X(RocrStatus, amd_register_system_event_handler, \
      RocrStatus (*)(const ROCR_TYPE(RocrEvent, hsa_amd_event_t) *, void *), void *) \
    X(RocrStatus, iterate_agents, RocrStatus (*)(ROCR_AGENT, void *), void *) \
    X(RocrStatus, agent_get_info, ROCR_AGENT, RocrEnum, void *) \
    X(RocrStatus, isa_get_info_alt, ROCR_TYPE(RocrHandle, hsa_isa_t), RocrEnum, void *) \
    X(RocrStatus, amd_agent_iterate_memory_pools, ROCR_AGENT, RocrStatus (*)(ROCR_POOL, void *), void *) \
    X(RocrStatus, amd_memory_pool_get_info, ROCR_POOL, RocrEnum, void *) \
    X(RocrStatus, amd_agent_memory_pool_get_info, ROCR_AGENT, ROCR_POOL, RocrEnum, void *) \
    X(RocrStatus, amd_memory_pool_allocate, ROCR_POOL, size_t, uint32_t, void **) \
    X(RocrStatus, amd_memory_pool_free, void *) \
    X(RocrStatus, amd_agents_allow_access, uint32_t, const ROCR_AGENT *, const uint32_t *, const void *) \
    X(RocrStatus, amd_memory_async_copy, void *, ROCR_AGENT, const void *, ROCR_AGENT, size_t, uint32_t, \
      const ROCR_SIGNAL *, ROCR_SIGNAL) \
    X(RocrStatus, ext_image_data_get_info, ROCR_AGENT, const ROCR_SHAPE *, RocrEnum, \
      ROCR_TYPE(RocrImageRoom, hsa_ext_image_data_info_t) *) \
    X(RocrStatus, ext_image_create, ROCR_AGENT, const ROCR_SHAPE *, const void *, RocrEnum, ROCR_IMAGE *) \
    X(RocrStatus, ext_image_destroy, ROCR_AGENT, ROCR_IMAGE) \
    X(RocrStatus, ext_image_import, ROCR_AGENT, const void *, size_t, size_t, ROCR_IMAGE, const ROCR_REGION *) \
    X(RocrStatus, ext_image_export, ROCR_AGENT, ROCR_IMAGE, void *, size_t, size_t, const ROCR_REGION *) \
    X(RocrStatus, ext_sampler_create, ROCR_AGENT, const ROCR_TYPE(RocrSampler, hsa_ext_sampler_descriptor_t) *, \
      ROCR_SAMPLER *) \
    X(RocrStatus, ext_sampler_destroy, ROCR_AGENT, ROCR_SAMPLER) \
    X(RocrStatus, signal_create, int64_t, uint32_t, const ROCR_AGENT *, ROCR_SIGNAL *) \
    X(void, signal_store_screlease, ROCR_SIGNAL, int64_t) \
    X(int64_t, signal_wait_scacquire, ROCR_SIGNAL, RocrEnum, int64_t, uint64_t, RocrEnum) \
    X(RocrStatus, queue_create, ROCR_AGENT, uint32_t, uint32_t, void (*)(RocrStatus, ROCR_QUEUE *, void *), \
      void *, uint32_t, uint32_t, ROCR_QUEUE **) \
    X(RocrStatus, queue_inactivate, ROCR_QUEUE *) \
    X(RocrStatus, queue_destroy, ROCR_QUEUE *) \
    X(uint64_t, queue_add_write_index_relaxed, const ROCR_QUEUE *, uint64_t) \
    X(RocrStatus, amd_profiling_set_profiler_enabled, ROCR_QUEUE *, int) \
    X(RocrStatus, amd_profiling_get_dispatch_time, ROCR_AGENT, ROCR_SIGNAL, \
      ROCR_TYPE(RocrTimes, hsa_amd_profiling_dispatch_time_t) *) \
    X(RocrStatus, code_object_reader_create_from_memory, const void *, size_t, ROCR_READER *) \
    X(RocrStatus, code_object_reader_destroy, ROCR_READER) \
    X(RocrStatus, executable_create_alt, RocrEnum, RocrEnum, const char *, ROCR_EXECUTABLE *) \
    X(RocrStatus, executable_load_agent_code_object, ROCR_EXECUTABLE, ROCR_AGENT, ROCR_READER, const char *, \
      ROCR_TYPE(RocrHandle, hsa_loaded_code_object_t) *) \
    X(RocrStatus, executable_freeze, ROCR_EXECUTABLE, const char *) \
    X(RocrStatus, executable_destroy, ROCR_EXECUTABLE) \
    X(RocrStatus, executable_get_symbol_by_name, ROCR_EXECUTABLE, const char *, const ROCR_AGENT *, \
      ROCR_SYMBOL *) \
    X(RocrStatus, executable_symbol_get_info, ROCR_SYMBOL, RocrEnum, void *)
// clang-format on

#define ROCR_MEMBER(result, name, ...) result (*name)(__VA_ARGS__);
typedef struct {
    ROCR_FUNCTIONS(ROCR_MEMBER)
} RocrFunctions;

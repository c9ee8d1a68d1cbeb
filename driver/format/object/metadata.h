// What a code object says about its kernels, the same way for v2 (YAML) and later versions (MessagePack).
#pragma once

#include "base/arena.h"
#include "format/object/code_object.h"

// Words are in v3's spelling, also for v2. A text that the file does not state is "".
typedef struct {
    const char *name;
    const char *type_name; // "float*"; OpenCL only
    const char *kind;      // "by_value", "global_buffer", "dynamic_shared_pointer", "hidden_block_count_x"
    const char *address_space; // "global", "local", "constant"
    const char *access;        // "read_only"
    uint32_t offset;
    uint32_t size;
    uint32_t pointee_align; // 0 when not stated
    bool is_const;
    bool hidden;
} KernelArgument;

typedef enum { KERNEL_NORMAL, KERNEL_INIT, KERNEL_FINI } KernelKind;

typedef struct {
    const char *name;   // mangled, for C++
    const char *symbol; // of the descriptor: "name.kd", or in v2 the kernel's own
    const char *language;
    KernelKind kind;
    const KernelArgument *arguments; // in order, the hidden ones last
    size_t argument_count;
    uint32_t kernarg_size, kernarg_align;
    uint32_t lds_size;     // bytes per work-group, without dynamic LDS
    uint32_t scratch_size; // bytes per work-item
    uint32_t wave_size;
    uint32_t sgprs, vgprs, agprs;
    uint32_t sgpr_spills, vgpr_spills;
    uint32_t max_group_size;
    uint32_t required_group_size[3]; // zeros when any will do
    bool uses_dynamic_stack;
    bool uniform_groups; // the grid must be a multiple of the group size
} Kernel;

typedef struct {
    Arena arena;
    bool present;         // false for an object with no metadata, such as some hand-written assembly
    const char *compiler; // those that .comment names, separated by "; "; or ""
    const Kernel *kernels;
    size_t kernel_count;
    const char *const *printf_formats; // "ID:COUNT:SIZE:...:FORMAT"
    size_t printf_count;
} Metadata;

// The result does not point into the object. Every argument lies inside its kernel's kernarg_size. A
// failure leaves nothing to free; a zeroed Metadata may be freed.
bool metadata_read(Metadata *metadata, const CodeObject *object, Error *err);
void metadata_free(Metadata *metadata);

// The first argument of that kind, or NULL.
const KernelArgument *kernel_find_argument(const Kernel *kernel, const char *kind);

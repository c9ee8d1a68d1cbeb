#include "loader/arguments.h"

#include "base/text.h"

#include <inttypes.h>

// For a local pointer that does not state it: that of the widest OpenCL type.
enum { WIDEST_ALIGNMENT = 128 };

static size_t count_explicit(const Kernel *kernel) {
    size_t count = 0;
    while (count < kernel->argument_count && !kernel->arguments[count].hidden)
        count++;
    return count;
}

static bool is_local_pointer(const KernelArgument *argument) {
    return text_equal(argument->kind, "dynamic_shared_pointer");
}

// "float* out", or for HIP, whose metadata has no types, "pointer" or "4-byte value".
static void describe(Buffer *out, const KernelArgument *argument) {
    if (is_local_pointer(argument))
        buffer_add_text(out, "local ");
    if (*argument->type_name)
        buffer_add_text(out, argument->type_name);
    else if (is_local_pointer(argument) || text_equal(argument->kind, "global_buffer"))
        buffer_add_text(out, "pointer");
    else
        buffer_printf(out, "%u-byte value", argument->size);
    if (*argument->name)
        buffer_printf(out, " %s", argument->name);
}

static bool note_signature(const Kernel *kernel, Error *err) {
    Buffer list = {0};
    size_t count = count_explicit(kernel);
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(&list, i > 0 ? ", " : "");
        describe(&list, &kernel->arguments[i]);
    }
    if (count > 0)
        (void)error_note(err, "its arguments are (%s)", buffer_text(&list));
    buffer_free(&list);
    return false;
}

static bool pack_value(uint8_t *slot, const KernelArgument *argument, ArgumentValue value, Error *err) {
    if (!value.data)
        return error_usage(err, "it is not a local pointer, so it needs a value");
    if (value.size != argument->size)
        return error_usage(err, "it has %u bytes, but %zu were given", argument->size, value.size);
    memcpy(slot, value.data, value.size);
    return true;
}

// A value that the device does not know may still be a descriptor, which the caller made by other means.
static bool check_image(const uint8_t *slot, const KernelArgument *argument, Device *device, Error *err) {
    bool wants_sampler = text_equal(argument->kind, "sampler");
    bool wants_image = text_equal(argument->kind, "image");
    DeviceImage given;
    Geometry wanted;
    if ((!wants_image && !wants_sampler) || argument->size != sizeof given.handle ||
        !device_find_image(&given, device, load_u64(slot)))
        return true;
    if (given.is_sampler)
        return wants_sampler || error_usage(err, "it is an image, but a sampler was given");
    if (wants_sampler)
        return error_usage(err, "it is a sampler, but an image was given");
    return !geometry_of_type(&wanted, argument->type_name) || wanted == given.shape.geometry ||
           error_usage(err, "it is a %s image, but a %s one was given", geometry_name(wanted),
                       geometry_name(given.shape.geometry));
}

static void store_number(uint8_t *slot, const KernelArgument *argument, uint64_t number) {
    memcpy(slot, &number, argument->size < sizeof number ? argument->size : sizeof number);
}

static bool pack_local(uint8_t *slot, uint64_t *lds_end, const KernelArgument *argument, ArgumentValue value,
                       Error *err) {
    if (value.data)
        return error_usage(err, "it is a local pointer, so it takes a size in bytes and no value");
    if (value.size == 0 || value.size > UINT32_MAX)
        return error_usage(err, "a local pointer cannot have %zu bytes of LDS", value.size);
    uint64_t start = align_up(*lds_end, argument->pointee_align ? argument->pointee_align : WIDEST_ALIGNMENT);
    store_number(slot, argument, start);
    *lds_end = start + value.size;
    return true;
}

bool arguments_pack(uint8_t *kernarg, uint32_t *lds_size, const LoadedKernel *kernel, const Launch *launch,
                    Error *err) {
    const Kernel *metadata = kernel->metadata;
    size_t count = count_explicit(metadata);
    if (launch->argument_count != count) {
        (void)error_usage(err, "it takes %zu argument%s, not %zu", count, count == 1 ? "" : "s",
                          launch->argument_count);
        return note_signature(metadata, err);
    }
    // HIP's extern __shared__ array starts where the fixed LDS ends.
    uint64_t lds_end = (uint64_t)kernel->lds_size + launch->dynamic_lds;
    for (size_t i = 0; i < count; i++) {
        const KernelArgument *argument = &metadata->arguments[i];
        uint8_t *slot = kernarg + argument->offset;
        if (is_local_pointer(argument) ? pack_local(slot, &lds_end, argument, launch->arguments[i], err)
                                       : pack_value(slot, argument, launch->arguments[i], err) &&
                                             check_image(slot, argument, kernel->device, err))
            continue;
        (void)(*argument->name ? error_context(err, "argument %zu (%.200s)", i, argument->name)
                               : error_context(err, "argument %zu", i));
        return note_signature(metadata, err);
    }
    if (lds_end > kernel->device->lds_capacity)
        return error_usage(err, "it needs %" PRIu64 " bytes of LDS (%u fixed), and the device has %u",
                           lds_end, kernel->lds_size, kernel->device->lds_capacity);
    *lds_size = (uint32_t)lds_end;
    return true;
}

typedef struct {
    const char *kind;
    uint64_t value;
} HiddenArgument;

static const HiddenArgument *find_hidden(const HiddenArgument *table, size_t count, const char *kind) {
    for (size_t i = 0; i < count; i++)
        if (text_equal(table[i].kind, kind))
            return &table[i];
    return NULL;
}

// The metadata says which of these a kernel has, and where, so one table serves every version.
bool arguments_pack_hidden(uint8_t *kernarg, const LoadedKernel *kernel, const HiddenValues *values,
                           Error *err) {
    const Grid *grid = values->grid;
    const HiddenArgument table[] = {
        {"hidden_block_count_x", grid->size[0] / grid->group_size[0]},
        {"hidden_block_count_y", grid->size[1] / grid->group_size[1]},
        {"hidden_block_count_z", grid->size[2] / grid->group_size[2]},
        {"hidden_group_size_x", grid->group_size[0]},
        {"hidden_group_size_y", grid->group_size[1]},
        {"hidden_group_size_z", grid->group_size[2]},
        {"hidden_remainder_x", grid->size[0] % grid->group_size[0]},
        {"hidden_remainder_y", grid->size[1] % grid->group_size[1]},
        {"hidden_remainder_z", grid->size[2] % grid->group_size[2]},
        {"hidden_global_offset_x", grid->offset[0]},
        {"hidden_global_offset_y", grid->offset[1]},
        {"hidden_global_offset_z", grid->offset[2]},
        {"hidden_grid_dims", grid->dimensions},
        {"hidden_printf_buffer", values->printf_buffer},
        {"hidden_hostcall_buffer", values->hostcall_buffer},
        {"hidden_dynamic_lds_size", values->dynamic_lds},
        {"hidden_private_base", kernel->device->private_aperture},
        {"hidden_shared_base", kernel->device->shared_aperture},
        {"hidden_queue_ptr", kernel->device->queue_address},
        {"hidden_none", 0},
        // There is no device-side malloc, enqueue or grid-wide barrier. Many kernels list these and never
        // read them, so they are null rather than refused.
        {"hidden_heap_v1", 0},
        {"hidden_default_queue", 0},
        {"hidden_completion_action", 0},
        {"hidden_multigrid_sync_arg", 0},
    };
    const Kernel *metadata = kernel->metadata;
    for (size_t i = count_explicit(metadata); i < metadata->argument_count; i++) {
        const KernelArgument *argument = &metadata->arguments[i];
        const HiddenArgument *hidden = find_hidden(table, COUNT_OF(table), argument->kind);
        if (!hidden) {
            (void)error_set(err, "it has the unknown hidden argument '%.200s'", argument->kind);
            return error_note(err, "build it with an older -mcode-object-version");
        }
        store_number(kernarg + argument->offset, argument, hidden->value);
    }
    return true;
}

// Code objects on a GPU: one ROCr executable for each.
#include "device/code_layout.h"
#include "device/rocr/rocr_device.h"

typedef struct {
    RocrDevice *device;
    RocrHandle reader, executable;
    uint64_t descriptor_size;
} RocrCode;

// Also undoes a load that failed part of the way.
void rocr_unload(Device *device, DeviceCode *handle) {
    RocrCode *code = (RocrCode *)handle;
    rocr_drop_blocks((RocrDevice *)device, handle);
    if (code->executable.handle)
        rocr.executable_destroy(code->executable);
    if (code->reader.handle)
        rocr.code_object_reader_destroy(code->reader);
    free(code);
}

// ROCr trusts a file's segments, and says little about one that it refuses.
static bool check_layout(const CodeObject *object, Error *err) {
    CodeLayout layout = {0};
    bool ok = code_layout_open(&layout, object, err);
    code_layout_close(&layout);
    return ok;
}

static bool load_executable(RocrCode *code, const CodeObject *object, Error *err) {
    const RocrGpu *gpu = code->device->gpu;
    RocrStatus status =
        rocr.code_object_reader_create_from_memory(object->bytes.data, object->bytes.size, &code->reader);
    if (status == ROCR_STATUS_SUCCESS)
        status = rocr.executable_create_alt(gpu->profile, ROCR_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, NULL,
                                            &code->executable);
    if (status == ROCR_STATUS_SUCCESS)
        status =
            rocr.executable_load_agent_code_object(code->executable, gpu->agent, code->reader, NULL, NULL);
    if (status == ROCR_STATUS_SUCCESS)
        status = rocr.executable_freeze(code->executable, NULL);
    return rocr_check(status, "load the code object", err) ||
           error_note(err, "it has version %u, and ROCr is %s; --runtime builds for an older ROCm",
                      object->version, gpu_runtime_path());
}

DeviceCode *rocr_load(Device *device, const CodeObject *object, Error *err) {
    RocrDevice *self = (RocrDevice *)device;
    RocrCode *code = malloc(sizeof *code);
    if (!code) {
        (void)error_no_memory(err);
        return NULL;
    }
    *code = (RocrCode){.device = self, .descriptor_size = object->version == 2 ? 256 : 64};
    if (rocr_gpu_check(self->gpu, err) && check_layout(object, err) && load_executable(code, object, err))
        return (DeviceCode *)code;
    rocr_unload(device, (DeviceCode *)code);
    return NULL;
}

static bool read_attribute(void *value, RocrHandle symbol, RocrEnum attribute) {
    return rocr.executable_symbol_get_info(symbol, attribute, value) == ROCR_STATUS_SUCCESS;
}

static bool describe_symbol(DeviceSymbol *symbol, const RocrCode *code, RocrHandle found, SymbolKind kind) {
    RocrEnum type;
    if (!read_attribute(&type, found, ROCR_EXECUTABLE_SYMBOL_INFO_TYPE))
        return false;
    if (kind == DEVICE_SYMBOL_DESCRIPTOR) {
        symbol->size = code->descriptor_size;
        return type == ROCR_SYMBOL_KIND_KERNEL &&
               read_attribute(&symbol->address, found, ROCR_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT);
    }
    uint32_t size = 0;
    bool ok = type == ROCR_SYMBOL_KIND_VARIABLE &&
              read_attribute(&symbol->address, found, ROCR_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS) &&
              read_attribute(&size, found, ROCR_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE);
    symbol->size = size;
    return ok;
}

bool rocr_find_symbol(DeviceSymbol *symbol, const DeviceCode *handle, const char *name, SymbolKind kind) {
    const RocrCode *code = (const RocrCode *)handle;
    RocrHandle found;
    return rocr.executable_get_symbol_by_name(code->executable, name, &code->device->gpu->agent, &found) ==
               ROCR_STATUS_SUCCESS &&
           describe_symbol(symbol, code, found, kind) && rocr_add_symbol(code->device, handle, symbol);
}

// The public calls on modules and their kernels.
#include "api/device.h"
#include "api/status.h"
#include "base/os/file_map.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

enum { FIRST_OPTIONS_SIZE = offsetof(hsacc_launch_options, timeout_seconds) + sizeof(double) };

struct hsacc_kernel {
    hsacc_kernel *next;
    hsacc_device *device;
    const LoadedKernel *kernel;
};

struct hsacc_module {
    hsacc_device *device;
    Module *module;
    pthread_mutex_t lock;
    hsacc_kernel *kernels; // those found so far
};

typedef struct {
    uint64_t offset, size;
} Slice;

static bool open_bytes(hsacc_module **module, hsacc_device *device, Bytes bytes, Error *err) {
    hsacc_module *opened = calloc(1, sizeof *opened);
    if (!opened)
        return error_no_memory(err);
    opened->device = device;
    opened->module = module_open(device->device, bytes, device->sink, err);
    if (!opened->module) {
        free(opened);
        return false;
    }
    pthread_mutex_init(&opened->lock, NULL);
    *module = opened;
    return true;
}

// `slice` is NULL for the whole file.
static hsacc_status open_path(hsacc_module **module, hsacc_device *device, const char *path,
                              const Slice *slice) {
    if (module)
        *module = NULL;
    if (!module || !device || !path)
        return status_invalid("to open a file, module, device and path must not be NULL");
    Error err = {0};
    FileMap file;
    if (!file_map_open(&file, path, &err))
        return status_report(HSACC_ERROR_CANNOT_LOAD, &err);
    hsacc_status status = HSACC_OK;
    Bytes bytes = file.bytes;
    if (slice && !bytes_slice(&bytes, file.bytes, slice->offset, slice->size)) {
        status =
            status_invalid("%s: %" PRIu64 " bytes at offset %" PRIu64 " do not lie in a file of %zu bytes",
                           path, slice->size, slice->offset, file.bytes.size);
    } else if (!open_bytes(module, device, bytes, &err)) {
        (void)error_context(&err, "%s", path);
        status = status_report(HSACC_ERROR_CANNOT_LOAD, &err);
    }
    file_map_close(&file);
    return status;
}

hsacc_status hsacc_module_open_file(hsacc_module **module, hsacc_device *device, const char *path) {
    return open_path(module, device, path, NULL);
}

hsacc_status hsacc_module_open_slice(hsacc_module **module, hsacc_device *device, const char *path,
                                     uint64_t offset, uint64_t size) {
    return open_path(module, device, path, &(Slice){offset, size});
}

hsacc_status hsacc_module_open_memory(hsacc_module **module, hsacc_device *device, const void *data,
                                      size_t size) {
    if (module)
        *module = NULL;
    if (!module || !device || !data)
        return status_null("module, device and data");
    Error err = {0};
    return open_bytes(module, device, (Bytes){data, size}, &err)
               ? HSACC_OK
               : status_report(HSACC_ERROR_CANNOT_LOAD, &err);
}

void hsacc_module_close(hsacc_module *module) {
    if (!module)
        return;
    launch_queue_wait(module->device->queue, FAILURE_IGNORE);
    module_close(module->module);
    while (module->kernels) {
        hsacc_kernel *kernel = module->kernels;
        module->kernels = kernel->next;
        free(kernel);
    }
    pthread_mutex_destroy(&module->lock);
    free(module);
}

static hsacc_kernel *handle_of(hsacc_module *module, const LoadedKernel *loaded) {
    for (hsacc_kernel *known = module->kernels; known; known = known->next)
        if (known->kernel == loaded)
            return known;
    hsacc_kernel *kernel = malloc(sizeof *kernel);
    if (kernel) {
        *kernel = (hsacc_kernel){module->kernels, module->device, loaded};
        module->kernels = kernel;
    }
    return kernel;
}

hsacc_status hsacc_module_find_kernel(hsacc_kernel **kernel, hsacc_module *module, const char *name) {
    if (kernel)
        *kernel = NULL;
    if (!kernel || !module)
        return status_null("kernel and module");
    Error err = {0};
    const LoadedKernel *loaded = module_find_kernel(module->module, name, &err);
    if (!loaded)
        return status_report(HSACC_ERROR_NOT_FOUND, &err);
    pthread_mutex_lock(&module->lock);
    *kernel = handle_of(module, loaded);
    pthread_mutex_unlock(&module->lock);
    return *kernel ? HSACC_OK : status_no_memory();
}

hsacc_status hsacc_module_find_variable(hsacc_address *address, uint64_t *size, hsacc_module *module,
                                        const char *name) {
    uint64_t unwanted;
    size = size ? size : &unwanted;
    *size = 0;
    if (address)
        *address = 0;
    if (!address || !module || !name)
        return status_null("address, module and name");
    Error err = {0};
    if (module_find_variable(address, size, module->module, name, &err))
        return HSACC_OK;
    *address = *size = 0;
    return status_report(HSACC_ERROR_NOT_FOUND, &err);
}

hsacc_status hsacc_launch(hsacc_kernel *kernel, const hsacc_launch_options *options,
                          const hsacc_argument *arguments, size_t argument_count) {
    if (!kernel || !options || (!arguments && argument_count > 0))
        return status_null("kernel, options and arguments");
    hsacc_launch_options known;
    hsacc_status status = status_read_options(&known, sizeof known, FIRST_OPTIONS_SIZE, options);
    if (status != HSACC_OK)
        return status;
    if (!(known.timeout_seconds >= 0))
        return status_invalid("timeout_seconds is %g\nuse 0 for no limit", known.timeout_seconds);
    Launch launch = {.dimensions = known.dimensions,
                     .dynamic_lds = known.dynamic_lds,
                     .argument_count = argument_count,
                     .timeout_seconds = known.timeout_seconds,
                     .print = kernel->device->sink};
    memcpy(launch.grid_size, known.grid_size, sizeof launch.grid_size);
    memcpy(launch.group_size, known.group_size, sizeof launch.group_size);
    memcpy(launch.grid_offset, known.grid_offset, sizeof launch.grid_offset);
    return launch_queue_add(kernel->device->queue, kernel->kernel, &launch, arguments);
}

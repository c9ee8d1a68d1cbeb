// gpu_limits devices FILE: more devices than a GPU has queues each run FILE's kernel `store`.
// gpu_limits foreign FILE HIP-LIBRARY: with a device open, the program's own kernel makes a bad access.
#include "../sim/hip_by_name.h"

#include <hsacc/hsacc.h>
#include <string.h>

static void must(hsacc_status status) {
    check(hsacc_last_error(), status);
}

static int store_on(hsacc_device *device, const char *path, int number) {
    hsacc_module *module;
    hsacc_kernel *kernel;
    hsacc_address out;
    int stored = -1;
    const hsacc_launch_options options = {.struct_size = sizeof options, .dimensions = 1, .grid_size = {1}};
    must(hsacc_module_open_file(&module, device, path));
    must(hsacc_module_find_kernel(&kernel, module, "store"));
    must(hsacc_allocate(&out, device, sizeof stored));
    must(hsacc_launch(kernel, &options, (hsacc_argument[]){{&out, sizeof out}, {&number, sizeof number}}, 2));
    must(hsacc_copy_from_device(&stored, device, out, sizeof stored));
    hsacc_module_close(module);
    return stored;
}

static void use_many_devices(const char *path) {
    enum { COUNT = 140, STEP = 20 };
    hsacc_device *devices[COUNT];
    int sum = 0;
    for (int i = 0; i < COUNT; i++)
        must(hsacc_device_open_gpu(&devices[i], 0, NULL));
    for (int i = STEP - 1; i < COUNT; i += STEP)
        sum += store_on(devices[i], path, i);
    for (int i = 0; i < COUNT; i++)
        hsacc_device_close(devices[i]);
    printf("sum %d\n", sum);
}

static void fault_through_hip(const char *path, const char *library) {
    hsacc_device *device;
    void *module = NULL, *kernel = NULL, *nowhere = NULL;
    int number = 1;
    void *arguments[] = {&nowhere, &number};
    open_hip(library);
    CALL(hipModuleLoad, (void **, const char *), &module, path);
    CALL(hipModuleGetFunction, (void **, void *, const char *), &kernel, module, "store");
    must(hsacc_device_open_gpu(&device, 0, NULL));
    CALL(hipModuleLaunchKernel, (void *, int, int, int, int, int, int, int, void *, void **, void **), kernel,
         1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL);
    CALL(hipStreamSynchronize, (void *), NULL);
}

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "devices") == 0)
        use_many_devices(argv[2]);
    else if (argc == 4)
        fault_through_hip(argv[2], argv[3]);
    return argc < 3;
}

// library-print FILE KERNEL ITEMS: runs a kernel that has no arguments, and exits with the library's status.
#include <hsacc/hsacc.h>
#include <stdio.h>
#include <stdlib.h>

static void print(void *stream, const char *text, size_t size) {
    fwrite(text, 1, size, stream);
}

int main(int argc, char **argv) {
    if (argc != 4)
        return HSACC_ERROR_INVALID_ARGUMENT;
    hsacc_device_options options = {.struct_size = sizeof options, .print = print, .print_context = stdout};
    hsacc_launch_options launch = {.struct_size = sizeof launch,
                                   .dimensions = 1,
                                   .grid_size = {(uint32_t)strtoul(argv[3], NULL, 10)},
                                   .timeout_seconds = 120};
    hsacc_device *device = NULL;
    hsacc_module *module = NULL;
    hsacc_kernel *kernel = NULL;
    hsacc_status status = hsacc_device_open_simulator(&device, "gfx906", &options);
    status = status ? status : hsacc_module_open_file(&module, device, argv[1]);
    status = status ? status : hsacc_module_find_kernel(&kernel, module, argv[2]);
    status = status ? status : hsacc_launch(kernel, &launch, NULL, 0);
    status = status ? status : hsacc_wait(device);
    if (status != HSACC_OK)
        fprintf(stderr, "%s\n", hsacc_last_error());
    hsacc_module_close(module);
    hsacc_device_close(device);
    return status;
}

// Runs a kernel from C:
//
//   hsacc -mcpu=gfx906 saxpy.cl
//   cc run_saxpy.c -lhsacc -o run_saxpy
//   ./run_saxpy gfx906 saxpy.hsaco
#include <hsacc/hsacc.h>
#include <stdio.h>
#include <stdlib.h>

static void check(hsacc_status status) {
    if (status != HSACC_OK) {
        fprintf(stderr, "error: %s\n", hsacc_last_error());
        exit(1);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s TARGET FILE\n", argv[0]);
        return 2;
    }
    hsacc_device *device;
    hsacc_module *module;
    hsacc_kernel *kernel;
    check(hsacc_device_open_simulator(&device, argv[1], NULL));
    check(hsacc_module_open_file(&module, device, argv[2]));
    check(hsacc_module_find_kernel(&kernel, module, "saxpy"));

    float a = 2;
    float x[] = {1, 2, 3, 4};
    float y[] = {10, 20, 30, 40};
    hsacc_address device_x;
    hsacc_address device_y;
    check(hsacc_allocate(&device_x, device, sizeof x));
    check(hsacc_allocate(&device_y, device, sizeof y));
    check(hsacc_copy_to_device(device, device_x, x, sizeof x));
    check(hsacc_copy_to_device(device, device_y, y, sizeof y));

    hsacc_launch_options options = {.struct_size = sizeof options, .dimensions = 1, .grid_size = {4}};
    hsacc_argument arguments[] = {{&a, sizeof a}, {&device_x, sizeof device_x}, {&device_y, sizeof device_y}};
    check(hsacc_launch(kernel, &options, arguments, 3));
    check(hsacc_wait(device));
    check(hsacc_copy_from_device(y, device, device_y, sizeof y));
    printf("%g %g %g %g on %s\n", y[0], y[1], y[2], y[3], hsacc_device_name(device));

    hsacc_module_close(module);
    hsacc_device_close(device);
    return 0;
}

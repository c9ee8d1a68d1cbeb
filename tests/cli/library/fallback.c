// Opens a file on several devices from as many threads at once, and prints what each one's kernel stores.
#include <hsacc/hsacc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 8 };

static const char *path;
static pthread_barrier_t ready;

static void check(hsacc_status status) {
    if (status != HSACC_OK) {
        fprintf(stderr, "%s\n", hsacc_last_error());
        _Exit(1);
    }
}

static void *open_and_run(void *target) {
    hsacc_device *device;
    hsacc_module *module;
    hsacc_kernel *kernel;
    hsacc_address out;
    int value = 0;
    hsacc_launch_options options = {.struct_size = sizeof options, .dimensions = 1, .grid_size = {1}};
    check(hsacc_device_open_simulator(&device, target, NULL));
    pthread_barrier_wait(&ready);
    check(hsacc_module_open_file(&module, device, path));
    check(hsacc_module_find_kernel(&kernel, module, NULL));
    check(hsacc_allocate(&out, device, sizeof value));
    check(hsacc_launch(kernel, &options, &(hsacc_argument){&out, sizeof out}, 1));
    check(hsacc_copy_from_device(&value, device, out, sizeof value));
    printf("%d\n", value);
    hsacc_module_close(module);
    hsacc_device_close(device);
    return NULL;
}

static int has_loaded_llvm(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    int found = !maps;
    for (char line[4096]; !found && fgets(line, sizeof line, maps);)
        found = strstr(line, "libLLVM") || strstr(line, "libamd_comgr");
    if (maps)
        fclose(maps);
    return found;
}

int main(int count, char **arguments) {
    static char targets[][8] = {"gfx90a", "gfx908"};
    pthread_t threads[THREADS];
    if (count != 2)
        return 2;
    path = arguments[1];
    pthread_barrier_init(&ready, NULL, THREADS);
    for (size_t i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, open_and_run, targets[i % 2]) != 0)
            return 1;
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return has_loaded_llvm();
}

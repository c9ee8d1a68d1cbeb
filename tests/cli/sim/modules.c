// modules HIP-LIBRARY FILE: loads FILE on each GPU through hipModuleLoad, runs its kernel `identify`, and
// prints the results.

#include "hip_by_name.h"

static void run_on(int device, const char *path) {
    void *module = NULL;
    void *kernel = NULL;
    void *buffer = NULL;
    int results[2] = {0};
    int number = 21;
    void *arguments[] = {&buffer, &number};
    CALL(hipSetDevice, (int), device);
    CALL(hipModuleLoad, (void **, const char *), &module, path);
    CALL(hipModuleGetFunction, (void **, void *, const char *), &kernel, module, "identify");
    CALL(hipMalloc, (void **, size_t), &buffer, sizeof results);
    CALL(hipModuleLaunchKernel, (void *, int, int, int, int, int, int, int, void *, void **, void **), kernel,
         1, 1, 1, 1, 1, 1, 0, NULL, arguments, NULL);
    CALL(hipMemcpyDtoH, (void *, void *, size_t), results, buffer, sizeof results);
    CALL(hipModuleUnload, (void *), module);
    printf("GPU %d: gfx%x %d\n", device, (unsigned)results[0], results[1]);
}

int main(int argc, char **argv) {
    check("usage", argc != 3);
    open_hip(argv[1]);
    int count = 0;
    CALL(hipGetDeviceCount, (int *), &count);
    for (int device = 0; device < count; device++)
        run_on(device, argv[2]);
    return 0;
}

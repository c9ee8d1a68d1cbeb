// modules HIP-LIBRARY FILE: loads FILE on each GPU through hipModuleLoad, runs its kernel `identify`, and
// prints the results. Not every HIP runtime comes with headers, so the library is opened by name.

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static void check(const char *name, int status) {
    if (status == 0)
        return;
    (void)fprintf(stderr, "%s: error %d\n", name, status);
    exit(9);
}

static void *hip;

#define CALL(name, parameters, ...) check(#name, ((int(*) parameters)dlsym(hip, #name))(__VA_ARGS__))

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
    hip = argc == 3 ? dlopen(argv[1], RTLD_NOW) : NULL;
    check("dlopen", !hip);
    int count = 0;
    CALL(hipGetDeviceCount, (int *), &count);
    for (int device = 0; device < count; device++)
        run_on(device, argv[2]);
    return 0;
}

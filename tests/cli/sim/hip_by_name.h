// Not every HIP runtime comes with headers, so the library is opened by name.
#pragma once

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

static void *hip;

static inline void check(const char *name, int status) {
    if (status == 0)
        return;
    (void)fprintf(stderr, "%s: error %d\n", name, status);
    exit(9);
}

static inline void open_hip(const char *library) {
    hip = dlopen(library, RTLD_NOW);
    check("dlopen", !hip);
}

#define CALL(name, parameters, ...) check(#name, ((int(*) parameters)dlsym(hip, #name))(__VA_ARGS__))

// Linked against comgr 2, this passes for a comgr 3 with SPIR-V. It answers every module with the bitcode in
// the file ANSWER, fails when there is no such file, and crashes when it is empty.
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef ANSWER
#define ANSWER "answer.bc"
#endif

enum { DATA_BITCODE = 6, DATA_BYTES = 9, DATA_SPIRV = 0x15 };
enum { LINK_3 = 7, LINK_2 = 9, COMPILE_3 = 12, COMPILE_2 = 15, TRANSLATE_SPIRV = 19 };

int amd_comgr_set_data(uint64_t data, size_t size, const char *bytes);
int amd_comgr_set_data_name(uint64_t data, const char *name);
int amd_comgr_data_set_add(uint64_t set, uint64_t data);
int amd_comgr_action_data_count(uint64_t set, int kind, size_t *count);

void amd_comgr_get_version(size_t *major, size_t *minor) {
    *major = 3;
    *minor = 0;
}

int amd_comgr_create_data(int kind, uint64_t *data) {
    int (*real)(int, uint64_t *) = dlsym(RTLD_NEXT, "amd_comgr_create_data");
    return real(kind == DATA_SPIRV ? DATA_BYTES : kind, data);
}

static int translate(uint64_t inputs, uint64_t results) {
    static char bitcode[1 << 16];
    size_t modules = 0;
    amd_comgr_action_data_count(inputs, DATA_BYTES, &modules);
    FILE *file = modules == 1 ? fopen(ANSWER, "rb") : NULL;
    if (!file)
        return 1;
    size_t size = fread(bitcode, 1, sizeof bitcode, file);
    fclose(file);
    if (size == 0)
        abort();
    uint64_t data;
    return amd_comgr_create_data(DATA_BITCODE, &data) || amd_comgr_set_data(data, size, bitcode) ||
           amd_comgr_set_data_name(data, "module.bc") || amd_comgr_data_set_add(results, data);
}

int amd_comgr_do_action(int action, uint64_t info, uint64_t inputs, uint64_t results) {
    if (action == TRANSLATE_SPIRV)
        return translate(inputs, results);
    int (*real)(int, uint64_t, uint64_t, uint64_t) = dlsym(RTLD_NEXT, "amd_comgr_do_action");
    return real(action == LINK_3 ? LINK_2 : action == COMPILE_3 ? COMPILE_2 : action, info, inputs, results);
}

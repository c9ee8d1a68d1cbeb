// comgr-lookup LIBRARY BUNDLE TARGET > CODE_OBJECT
//
// Picks a device's code object out of a bundle with the comgr calls that the HIP runtime makes. Exits with 1
// if the bundle has none for TARGET, and with 2 on any other failure. Shares no code with hsacc.
#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Declared here because amd_comgr.h describes one comgr version, and LIBRARY may be any.
typedef struct {
    uint64_t handle;
} Handle;

typedef struct {
    const char *isa;
    size_t size;
    uint64_t offset;
} Query;

enum { KIND_EXECUTABLE = 0x8, KIND_FATBIN = 0x10, KIND_OBJECT_BUNDLE = 0x14 };
enum { UNBUNDLE_IN_COMGR_2 = 18, UNBUNDLE_IN_COMGR_3 = 15 };
enum { BYTES_THAT_HIP_SHOWS = 4096, MAX_BUNDLE_SIZE = 1 << 22, MAX_ID_SIZE = 256 };

static void *comgr;
static char bundle[MAX_BUNDLE_SIZE];

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "comgr-lookup: failed: %s\n", what);
        exit(2);
    }
}

static void *function(const char *name) {
    void *address = dlsym(comgr, name);
    require(address != NULL, name);
    return address;
}

#define CALL(name, parameters, ...)                                                                          \
    require(((int(*) parameters)function("amd_comgr_" #name))(__VA_ARGS__) == 0, #name)

static Handle make_data(int kind, size_t size) {
    Handle data;
    CALL(create_data, (int, Handle *), kind, &data);
    CALL(set_data, (Handle, size_t, const char *), data, size, bundle);
    return data;
}

static bool write_from_plain(size_t size, const char *target) {
    char isa[MAX_ID_SIZE];
    snprintf(isa, sizeof isa, "amdgcn-amd-amdhsa--%s", target);
    Query query = {.isa = isa};
    CALL(lookup_code_object, (Handle, Query *, size_t), make_data(KIND_FATBIN, BYTES_THAT_HIP_SHOWS), &query,
         1);
    require(query.offset <= size && query.size <= size - query.offset, "the entry lies inside the file");
    return fwrite(bundle + query.offset, 1, query.size, stdout) > 0;
}

static int unbundle_action(void) {
    size_t major = 0;
    size_t minor = 0;
    ((void (*)(size_t *, size_t *))function("amd_comgr_get_version"))(&major, &minor);
    return major == 2 ? UNBUNDLE_IN_COMGR_2 : UNBUNDLE_IN_COMGR_3;
}

static bool write_from_compressed(size_t size, const char *target) {
    char id[MAX_ID_SIZE];
    snprintf(id, sizeof id, "hipv4-amdgcn-amd-amdhsa--%s", target);
    const char *ids[] = {id};

    Handle data = make_data(KIND_OBJECT_BUNDLE, size);
    Handle inputs;
    Handle outputs;
    Handle action;
    CALL(set_data_name, (Handle, const char *), data, "bundle.hipfb");
    CALL(create_data_set, (Handle *), &inputs);
    CALL(create_data_set, (Handle *), &outputs);
    CALL(data_set_add, (Handle, Handle), inputs, data);
    CALL(create_action_info, (Handle *), &action);
    CALL(action_info_set_bundle_entry_ids, (Handle, const char **, size_t), action, ids, 1);
    CALL(do_action, (int, Handle, Handle, Handle), unbundle_action(), action, inputs, outputs);

    Handle entry;
    CALL(action_data_get_data, (Handle, int, size_t, Handle *), outputs, KIND_EXECUTABLE, 0, &entry);
    CALL(get_data, (Handle, size_t *, char *), entry, &size, NULL);
    require(size <= sizeof bundle, "the entry fits the buffer");
    CALL(get_data, (Handle, size_t *, char *), entry, &size, bundle);
    return fwrite(bundle, 1, size, stdout) > 0;
}

int main(int argc, char **argv) {
    require(argc == 4, "usage: comgr-lookup LIBRARY BUNDLE TARGET");
    comgr = dlopen(argv[1], RTLD_NOW);
    require(comgr != NULL, argv[1]);

    FILE *file = fopen(argv[2], "rb");
    require(file != NULL, argv[2]);
    size_t size = fread(bundle, 1, sizeof bundle, file);
    require(feof(file) != 0, "the bundle fits the buffer");
    fclose(file);

    bool compressed = memcmp(bundle, "CCOB", 4) == 0;
    bool found = compressed ? write_from_compressed(size, argv[3]) : write_from_plain(size, argv[3]);
    return found ? 0 : 1;
}

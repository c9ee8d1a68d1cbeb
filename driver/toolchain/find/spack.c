#include "toolchain/find/spack.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"

#include <jansson.h>

// The packages that hold a part. Each has a file that tells it, and may be named by a variable.
static const struct {
    const char *name, *file, *variable;
} packages[] = {
    {"comgr", "{lib,lib64}/libamd_comgr.so.{3,2}", "COMGR_PATH"},
    {"llvm-amdgpu", "lib/clang/*/include/opencl-c-base.h", "LLVM_PATH"},
    {"rocm-device-libs", "amdgcn/bitcode/ocml.bc", NULL},
    {"hip", "include/hip/hip_runtime.h", "ROCM_PATH"},
};
_Static_assert(COUNT_OF(packages) <= TOOLCHAIN_MOST_PARTS, "each package is a part");

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// A prefix is named NAME-VERSION-HASH. It lies beside the others, or below a folder for its compiler and
// platform.
static const char *find_prefix(Arena *arena, const char *neighbour, const json_t *node) {
    const char *external = text_at(json_object_get(node, "external"), "path");
    const char *hash = text_at(node, "hash");
    if (*external || !*hash || hash[strspn(hash, "abcdefghijklmnopqrstuvwxyz0123456789")])
        return *external == '/' ? external : NULL;
    static const char *const places[] = {"..", "../../*", "../../../*/*"};
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(places); i++)
        found = path_find(arena, neighbour, arena_printf(arena, "%s/*-%s", places[i], hash));
    return found;
}

void spack_add_dependencies(Toolchain *toolchain, Arena *arena) {
    json_t *spec = json_load_file(path_join(arena, toolchain->prefix, ".spack/spec.json"), 0, NULL);
    const json_t *nodes = json_object_get(json_object_get(spec, "spec"), "nodes");
    for (size_t row = 0, count = 0; row < COUNT_OF(packages); row++) {
        const char *prefix = NULL;
        for (size_t i = 1; !prefix && i < json_array_size(nodes); i++) // the first is the package itself
            if (text_equal(text_at(json_array_get(nodes, i), "name"), packages[row].name))
                prefix = find_prefix(arena, toolchain->prefix, json_array_get(nodes, i));
        if (prefix)
            toolchain->parts[count++] = path_resolve(arena, prefix);
    }
    json_decref(spec);
}

// `loaded` are prefixes for CMake, of which others than Spack's are passed over.
static const char *find_loaded(Arena *arena, size_t row, const StrList *loaded) {
    const char *named = packages[row].variable ? getenv(packages[row].variable) : NULL;
    if (named && *named && path_find(arena, named, packages[row].file))
        return path_resolve(arena, named);
    for (size_t i = 0; i < loaded->count; i++)
        if (folder_exists(path_join(arena, loaded->items[i], ".spack")) &&
            path_find(arena, loaded->items[i], packages[row].file))
            return path_resolve(arena, loaded->items[i]);
    return NULL;
}

bool spack_find_loaded(Toolchain *toolchain, Arena *arena) {
    StrList loaded = {0};
    strlist_split(&loaded, getenv("CMAKE_PREFIX_PATH") ? getenv("CMAKE_PREFIX_PATH") : "", ":");
    toolchain->prefix = find_loaded(arena, 0, &loaded);
    for (size_t row = 1, count = 0; toolchain->prefix && row < COUNT_OF(packages); row++)
        count += (toolchain->parts[count] = find_loaded(arena, row, &loaded)) != NULL;
    arena->failed |= loaded.failed;
    strlist_free(&loaded);
    return toolchain->prefix != NULL;
}

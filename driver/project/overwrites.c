#include "project/overwrites.h"

#include "base/os/path.h"
#include "project/index.h"

#include <sys/stat.h>

typedef struct {
    const char *path;
    dev_t device;
    ino_t inode;
} KnownFile;

typedef VECTOR(KnownFile) KnownFiles;

static bool add_input(KnownFiles *inputs, const char *path, Error *err) {
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    KnownFile file = {path, status.st_dev, status.st_ino};
    return VECTOR_PUSH(inputs, file) || error_no_memory(err);
}

static bool check_output(const KnownFiles *inputs, const char *path, Error *err) {
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    for (size_t i = 0; i < inputs->count; i++)
        if (inputs->items[i].inode == status.st_ino && inputs->items[i].device == status.st_dev)
            return error_usage(err, "the output '%s' would overwrite the input '%s'", path,
                               inputs->items[i].path) ||
                   error_note(err, "name another folder with -o");
    return true;
}

bool overwrites_check(const OutputQueue *queue, const Variants *variants, const char *manifest_path,
                      const char *folder, Error *err) {
    KnownFiles inputs = {0};
    Arena arena = {0};
    bool ok = add_input(&inputs, manifest_path, err);
    for (size_t i = 0; i < variants->manifest.kernels.count; i++) {
        const Options *flags = &variants->manifest.kernels.items[i].flags;
        for (size_t j = 0; ok && j < flags->inputs.count; j++)
            ok = add_input(&inputs, flags->inputs.items[j].path, err);
    }
    ok = ok && check_output(&inputs, path_join(&arena, folder, INDEX_FILE_NAME), err);
    for (size_t i = 0; ok && i < queue->count; i++)
        ok = check_output(&inputs, path_join(&arena, folder, queue->items[i].output->name), err);
    ok = ok && arena_check(&arena, err);
    arena_free(&arena);
    VECTOR_FREE(&inputs);
    return ok;
}

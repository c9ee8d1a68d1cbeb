#include "inspect/staging.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool create_folders(Staging *staging, Error *err) {
    Arena *arena = &staging->arena;
    staging->deepest = staging->found = path_resolve(arena, staging->folder);
    while (strchr(staging->found, '/') && !folder_exists(staging->found))
        staging->found = path_folder(arena, staging->found);
    if (!arena_check(arena, err) || !folder_create(staging->folder, err))
        return false;
    char hidden[PATH_MAX];
    snprintf(hidden, sizeof hidden, "%s/.hsacc-XXXXXX", staging->folder);
    if (!mkdtemp(hidden))
        return error_system(err, errno, "cannot write to the folder '%s'", staging->folder);
    staging->hidden = arena_text(arena, hidden);
    if (arena->failed)
        rmdir(hidden);
    return arena_check(arena, err);
}

static const char *waiting_path(Staging *staging, size_t number) {
    return arena_printf(&staging->arena, "%s/%zu", staging->hidden, number);
}

bool staging_add(Staging *staging, Bytes content, Error *err) {
    if (!staging->hidden && !create_folders(staging, err))
        return false;
    const char *path = waiting_path(staging, staging->count++);
    return arena_check(&staging->arena, err) && file_write(path, content, err);
}

bool staging_publish(Staging *staging, size_t number, const char *path, Error *err) {
    const char *waiting = waiting_path(staging, number);
    return arena_check(&staging->arena, err) &&
           (rename(waiting, path) == 0 || error_system(err, errno, "cannot write '%s'", path));
}

void staging_close(Staging *staging) {
    if (staging->hidden)
        folder_remove(staging->hidden);
    // rmdir fails on a folder that holds something.
    const char *folder = staging->deepest;
    while (folder && !text_equal(folder, staging->found) && rmdir(folder) == 0)
        folder = path_folder(&staging->arena, folder);
    arena_free(&staging->arena);
    *staging = (Staging){0};
}

// Runs a group of tests inside an empty folder of its own.
#pragma once

#include "unit.h"

#include "base/os/file.h"
#include "base/os/path.h"

#include <stdlib.h>
#include <unistd.h>

static Arena scratch_arena;
static const char *scratch_folder;

static inline int scratch_enter(void **state __attribute__((unused))) {
    const char *parent = getenv("TMPDIR");
    char *name = (char *)path_join(&scratch_arena, parent ? parent : "/tmp", "hsacc-unit-XXXXXX");
    if (!mkdtemp(name) || chdir(name) != 0)
        return -1;
    scratch_folder = path_resolve(&scratch_arena, ".");
    return 0;
}

static inline int scratch_leave(void **state __attribute__((unused))) {
    int result = chdir("/");
    folder_remove(scratch_folder);
    arena_free(&scratch_arena);
    return result;
}

static inline void scratch_write(const char *path, const char *text) {
    Error err;
    if (!file_write(path, bytes_of_text(text), &err))
        fail_msg("%s", err.message);
}

// The result lasts until scratch_leave, and is followed by a NUL.
static inline Bytes scratch_read(const char *path) {
    Error err;
    Buffer content = {0};
    if (!file_read(&content, path, &err))
        fail_msg("%s", err.message);
    Bytes copy = {(const uint8_t *)arena_text_n(&scratch_arena, content.data, content.size), content.size};
    buffer_free(&content);
    return copy;
}

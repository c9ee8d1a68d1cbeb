#include "launcher/refusal.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/user_folder.h"

static const struct {
    const char *name, *reason;
} refusals[REFUSAL_COUNT] = {
    [REFUSAL_NONE] = {"built", "hsacc built the device code"},
    [REFUSAL_OTHER_PROGRAM] = {"other-program", "the program is neither hipcc nor clang"},
    [REFUSAL_NO_STEPS] = {"no-steps", "the compiler does not list its steps"},
    [REFUSAL_NO_DEVICE_CODE] = {"no-device-code", "it compiles no HIP for a GPU"},
    [REFUSAL_NOT_A_COMPILE] = {"not-a-compile", "it does not turn one source into one object or bundle"},
    [REFUSAL_UNKNOWN_FLAG] = {"unknown-flag", "hsacc does not know a flag"},
    [REFUSAL_UNKNOWN_STEP] = {"unknown-step", "hsacc does not know one of the compiler's steps"},
    [REFUSAL_OTHER_LLVM] = {"other-llvm", "the compiler's LLVM is no toolchain's own"},
    [REFUSAL_FAILED] = {"failed", "hsacc could not build the device code"},
};

bool refuse(Refusal *refusal, RefusalKind kind, const char *detail) {
    refusal->kind = kind;
    snprintf(refusal->detail, sizeof refusal->detail, "%s", detail);
    return false;
}

const char *refusal_name(RefusalKind kind) {
    return refusals[kind].name;
}

const char *refusal_reason(RefusalKind kind) {
    return refusals[kind].reason;
}

// A count is a file's length, so that a process adds to it with one append and no lock.
static const char *path_for(Arena *arena, const char *cache, RefusalKind kind, const char *suffix) {
    return arena_printf(arena, "%s/wrap/%s%s", cache, refusal_name(kind), suffix);
}

void refusal_count(const Refusal *refusal) {
    Arena arena = {0};
    Error ignored;
    const char *cache = user_cache_folder(&arena);
    const char *path = cache ? path_for(&arena, cache, refusal->kind, ".count") : NULL;
    int fd = path && folder_create(path_folder(&arena, path), &ignored)
                 ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666)
                 : -1;
    if (fd >= 0) {
        (void)file_write_fd(fd, bytes_of_text("."), path, &ignored);
        close(fd);
        if (refusal->kind != REFUSAL_NONE)
            (void)file_write(path_for(&arena, cache, refusal->kind, ".last"), bytes_of_text(refusal->detail),
                             &ignored);
    }
    arena_free(&arena);
}

uint64_t refusal_recall(const char **detail, Arena *arena, const char *cache, RefusalKind kind) {
    Buffer last = {0};
    Error ignored;
    struct stat status;
    (void)file_read(&last, path_for(arena, cache, kind, ".last"), &ignored);
    *detail = arena_text(arena, buffer_text(&last));
    buffer_free(&last);
    return stat(path_for(arena, cache, kind, ".count"), &status) == 0 ? (uint64_t)status.st_size : 0;
}

void refusal_forget_all(const char *cache) {
    Arena arena = {0};
    for (RefusalKind kind = 0; kind < REFUSAL_COUNT; kind++) {
        unlink(path_for(&arena, cache, kind, ".count"));
        unlink(path_for(&arena, cache, kind, ".last"));
    }
    arena_free(&arena);
}

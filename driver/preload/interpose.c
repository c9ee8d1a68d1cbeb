// The C library's functions through which ROCr reaches the kernel driver. Any other use passes through.

// These would turn the definitions below into inline wrappers, or rename them.
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS

#include "base/text.h"
#include "format/target/native.h"
#include "preload/driver.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/ioctl.h>

#define NEXT(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

typedef struct {
    char text[PATH_MAX];
} Path;

static const char *redirect(Path *storage, const char *path) {
    static const char *const spellings[] = {"/sys/devices/virtual/kfd/kfd/topology",
                                            "/sys/class/kfd/kfd/topology"};
    for (size_t i = 0; path && i < COUNT_OF(spellings); i++) {
        const char *rest = text_after(path, spellings[i]);
        const char *topology = rest ? getenv(TOPOLOGY_VARIABLE) : NULL;
        if (topology && snprintf(storage->text, sizeof storage->text, "%s%s", topology, rest) < PATH_MAX)
            return storage->text;
    }
    return path;
}

static int open_path(const char *path, int flags, mode_t mode) {
    Path storage;
    if (path && (text_equal(path, "/dev/kfd") || text_starts_with(path, "/dev/dri/renderD")))
        return driver_open();
    return NEXT(open)(redirect(&storage, path), flags, mode);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier,cert-dcl*)
EXPORTED int open(const char *path, int flags, ...) {
    va_list more;
    va_start(more, flags);
    mode_t mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(more, mode_t) : 0;
    va_end(more);
    return open_path(path, flags, mode);
}
EXPORTED int open64(const char *path, int flags, ...) __attribute__((alias("open")));

// What a fortified program calls in place of open.
EXPORTED int __open_2(const char *path, int flags);
EXPORTED int __open_2(const char *path, int flags) {
    return open_path(path, flags, 0);
}
EXPORTED int __open64_2(const char *path, int flags) __attribute__((alias("__open_2")));

EXPORTED FILE *fopen(const char *path, const char *mode) {
    Path storage;
    return NEXT(fopen)(redirect(&storage, path), mode);
}
EXPORTED FILE *fopen64(const char *path, const char *mode) __attribute__((alias("fopen")));

EXPORTED DIR *opendir(const char *path) {
    Path storage;
    return NEXT(opendir)(redirect(&storage, path));
}

EXPORTED int ioctl(int fd, unsigned long request, ...) {
    va_list more;
    va_start(more, request);
    void *arguments = va_arg(more, void *);
    va_end(more);
    Driver *driver = driver_running();
    if (!driver || !driver_owns(driver, fd))
        return NEXT(ioctl)(fd, request, arguments);
    int reason = driver_ioctl(driver, request, arguments);
    if (reason == 0)
        return 0;
    errno = reason;
    return -1;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier,cert-dcl*)

// The C library's functions through which programs reach the kernel driver and read of it. Any other use
// passes through.

#include "base/text.h"
#include "preload/driver.h"
#include "sandbox/system_files.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>

typedef struct {
    char text[PATH_MAX];
} Path;

static const char *redirect(Path *storage, const char *path) {
    const char *folder = path && system_files_cover(path) ? getenv(SANDBOX_VARIABLE) : NULL;
    bool fits = folder && snprintf(storage->text, sizeof storage->text, "%s" SANDBOX_ROOT "%s", folder,
                                   path) < PATH_MAX;
    return fits ? storage->text : path;
}

static bool is_driver(const char *path) {
    return path && (text_equal(path, "/dev/kfd") || text_starts_with(path, "/dev/dri/renderD"));
}

static mode_t mode_among(va_list more, int flags) {
    return flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(more, mode_t) : 0;
}

// Each is defined under a name of its own, since headers make some of them macros or inline functions.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-reserved-identifier,cert-dcl*): arguments are types and lists.
#define STANDS_IN(result, name, ...) \
    EXPORTED result own_##name(__VA_ARGS__) __asm__(#name); \
    static __typeof__(&own_##name) next_##name(void) { \
        static _Atomic(void *) found; \
        if (!found) \
            found = dlsym(RTLD_NEXT, #name); \
        return (__typeof__(&own_##name))found; \
    } \
    result own_##name(__VA_ARGS__)

#define REDIRECTS(result, name, arguments, ...) \
    STANDS_IN(result, name, __VA_ARGS__) { \
        Path storage; \
        path = redirect(&storage, path); \
        return next_##name() arguments; \
    }

// A fortified program calls those that take no mode.
#define OPENS(name, arguments, ...) \
    STANDS_IN(int, name, __VA_ARGS__, int flags, ...) { \
        va_list more; \
        va_start(more, flags); \
        mode_t mode = mode_among(more, flags); \
        va_end(more); \
        Path storage; \
        if (is_driver(path)) \
            return driver_open(); \
        path = redirect(&storage, path); \
        return next_##name() arguments; \
    }

OPENS(open, (path, flags, mode), const char *path)
OPENS(open64, (path, flags, mode), const char *path)
OPENS(__open_2, (path, flags, mode), const char *path)
OPENS(__open64_2, (path, flags, mode), const char *path)
OPENS(openat, (folder, path, flags, mode), int folder, const char *path)
OPENS(openat64, (folder, path, flags, mode), int folder, const char *path)

REDIRECTS(void *, fopen, (path, mode), const char *path, const char *mode)
REDIRECTS(void *, fopen64, (path, mode), const char *path, const char *mode)
REDIRECTS(void *, opendir, (path), const char *path)
REDIRECTS(int, scandir, (path, names, select, order), const char *path, void *names, void *select, void *order)
REDIRECTS(int, access, (path, mode), const char *path, int mode)
REDIRECTS(int, euidaccess, (path, mode), const char *path, int mode)
REDIRECTS(int, faccessat, (folder, path, mode, flags), int folder, const char *path, int mode, int flags)
REDIRECTS(ssize_t, readlink, (path, out, size), const char *path, char *out, size_t size)
REDIRECTS(ssize_t, getxattr, (path, name, out, size), const char *path, const char *name, void *out, size_t size)
REDIRECTS(ssize_t, lgetxattr, (path, name, out, size), const char *path, const char *name, void *out, size_t size)
REDIRECTS(ssize_t, llistxattr, (path, out, size), const char *path, char *out, size_t size)
REDIRECTS(int, stat, (path, out), const char *path, void *out)
REDIRECTS(int, stat64, (path, out), const char *path, void *out)
REDIRECTS(int, lstat, (path, out), const char *path, void *out)
REDIRECTS(int, lstat64, (path, out), const char *path, void *out)
REDIRECTS(int, fstatat, (folder, path, out, flags), int folder, const char *path, void *out, int flags)
REDIRECTS(int, fstatat64, (folder, path, out, flags), int folder, const char *path, void *out, int flags)
REDIRECTS(int, statx, (folder, path, flags, mask, out), int folder, const char *path, int flags, unsigned mask, void *out)
// What programs call for stat when they were built with a C library before 2.33.
REDIRECTS(int, __xstat, (version, path, out), int version, const char *path, void *out)
REDIRECTS(int, __xstat64, (version, path, out), int version, const char *path, void *out)
REDIRECTS(int, __lxstat, (version, path, out), int version, const char *path, void *out)
REDIRECTS(int, __lxstat64, (version, path, out), int version, const char *path, void *out)
// clang-format on

STANDS_IN(int, ioctl, int fd, unsigned long request, ...) {
    va_list more;
    va_start(more, request);
    void *arguments = va_arg(more, void *);
    va_end(more);
    Driver *driver = driver_running();
    if (!driver || !driver_owns(driver, fd))
        return next_ioctl()(fd, request, arguments);
    int reason = driver_ioctl(driver, request, arguments);
    if (reason == 0)
        return 0;
    errno = reason;
    return -1;
}
// NOLINTEND(bugprone-macro-parentheses,bugprone-reserved-identifier,cert-dcl*)

#include "worker/lookups.h"

#include "store/lookup.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // lld has threads
static Buffer *current_report;

void lookups_report_to(Buffer *report) {
    pthread_mutex_lock(&lock);
    current_report = report;
    pthread_mutex_unlock(&lock);
}

static void note(LookupKind kind, uint64_t stamp, const char *path) {
    int reason = errno;
    pthread_mutex_lock(&lock);
    if (current_report) {
        buffer_add_char(current_report, (char)kind);
        buffer_add_u64(current_report, stamp);
        buffer_add(current_report, path, strlen(path) + 1);
    }
    pthread_mutex_unlock(&lock);
    errno = reason;
}

static bool is_missing(void) {
    return errno == ENOENT || errno == ENOTDIR;
}

static int watched_stat(const char *path, struct stat *status) {
    int result = fstatat(AT_FDCWD, path, status, 0);
    note(result != 0 ? LOOKUP_MISSING : S_ISDIR(status->st_mode) ? LOOKUP_FOLDER : LOOKUP_FILE, 0, path);
    return result;
}

// Before glibc 2.33, stat was a wrapper of this.
static int watched_xstat(int version, const char *path, struct stat *status) {
    (void)version;
    return watched_stat(path, status);
}

static int watched_access(const char *path, int mode) {
    struct stat status;
    return watched_stat(path, &status) != 0 ? -1 : mode == F_OK ? 0 : faccessat(AT_FDCWD, path, mode, 0);
}

static int watched_open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    int fd = openat(AT_FDCWD, path, flags, mode);
    bool reads = (flags & O_ACCMODE) == O_RDONLY;
    struct stat status;
    if (!reads || fd < 0 || fstat(fd, &status) != 0)
        note(reads && is_missing() ? LOOKUP_MISSING : LOOKUP_OTHER, 0, path);
    else if (S_ISDIR(status.st_mode))
        note(LOOKUP_FOLDER, 0, path);
    else
        note(LOOKUP_READ, lookup_stamp(&status), path);
    return fd;
}

static DIR *watched_opendir(const char *path) {
    int fd = openat(AT_FDCWD, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    note(LOOKUP_LISTED, 0, path);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder && fd >= 0)
        close(fd);
    return folder;
}

// The dynamic linker prefers a program's symbols to the C library's.
#define STAND_IN(symbol, function)                                                                           \
    extern __typeof__(function) stand_in_##symbol __asm__(#symbol)                                           \
        __attribute__((alias(#function), visibility("default")))

STAND_IN(stat, watched_stat);
STAND_IN(stat64, watched_stat);
STAND_IN(__xstat, watched_xstat);
STAND_IN(__xstat64, watched_xstat);
STAND_IN(access, watched_access);
STAND_IN(open, watched_open);
STAND_IN(open64, watched_open);
STAND_IN(__open_2, watched_open);
STAND_IN(__open64_2, watched_open);
STAND_IN(opendir, watched_opendir);

#include "worker/lookups.h"

#include "base/os/path.h"
#include "base/text.h"
#include "store/lookup.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // lld has threads
static Buffer *current_report;

void lookups_report_to(Buffer *report) {
    pthread_mutex_lock(&lock);
    current_report = report;
    pthread_mutex_unlock(&lock);
}

static const char *stub_path;

void lookups_find_stub(const StrList *arguments) {
    stub_path = NULL;
    for (size_t i = 0; arguments && i < arguments->count; i++)
        if (arguments->items[i][0] != '-' && text_equal(path_name(arguments->items[i]), LOOKUP_STUB))
            stub_path = arguments->items[i];
}

static bool is_stub(const char *path) {
    return stub_path && text_equal(path, stub_path);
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
    if (is_stub(path))
        return fstat(STDIN_FILENO, status);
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

static void note_opening(int fd, bool reads, const char *path) {
    struct stat status;
    if (!reads || fd < 0 || fstat(fd, &status) != 0)
        note(reads && is_missing() ? LOOKUP_MISSING : LOOKUP_OTHER, 0, path);
    else if (S_ISDIR(status.st_mode))
        note(LOOKUP_FOLDER, 0, path);
    else
        note(LOOKUP_READ, lookup_stamp(&status), path);
}

static int watched_open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
    va_end(rest);

    if (is_stub(path))
        return lseek(STDIN_FILENO, 0, SEEK_SET) == 0 ? dup(STDIN_FILENO) : -1;
    int fd = openat(AT_FDCWD, path, flags, mode);
    note_opening(fd, (flags & O_ACCMODE) == O_RDONLY, path);
    return fd;
}

// C++'s file streams come here too.
static FILE *watched_fopen(const char *path, const char *mode) {
    FILE *(*real)(const char *, const char *);
    void *address = dlsym(RTLD_NEXT, "fopen");
    memcpy((void *)&real, (const void *)&address, sizeof address);
    FILE *file = real(path, mode);
    note_opening(file ? fileno(file) : -1, mode[0] == 'r' && !strchr(mode, '+'), path);
    return file;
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
STAND_IN(fopen, watched_fopen);
STAND_IN(fopen64, watched_fopen);

static int add_library(struct dl_phdr_info *object, size_t size, void *names) {
    (void)size;
    strlist_add(names, object->dlpi_name);
    return 0;
}

void lookups_list_libraries(StrList *names) {
    dl_iterate_phdr(add_library, names);
}

static bool is_named(const char *path, const StrList *arguments) {
    for (size_t i = 0; i < arguments->count; i++)
        if (text_ends_with(arguments->items[i], path))
            return true;
    return false;
}

void lookups_note_libraries(const StrList *earlier, const StrList *arguments) {
    StrList now = {0};
    lookups_list_libraries(&now);
    for (size_t i = 0; i < now.count; i++) {
        const char *path = now.items[i];
        struct stat status;
        if (strlist_contains(earlier, path))
            continue;
        if (is_named(path, arguments) && fstatat(AT_FDCWD, path, &status, 0) == 0)
            note(LOOKUP_READ, lookup_stamp(&status), path);
        else
            note(LOOKUP_OTHER, 0, path);
    }
    if (now.failed)
        note(LOOKUP_OTHER, 0, "a library");
    strlist_free(&now);
}

#include "install/installers.h"

#include "base/os/file.h"
#include "base/os/interrupt.h"
#include "base/os/path.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

bool install_mark_finished(Arena *arena, const char *prefix, Error *err) {
    return file_write(release_marker(arena, prefix), bytes_of_text("{\"version\": 1}\n"), err);
}

static bool take_lock(int fd, const Release *release, const InstallOptions *options, Error *err) {
    if (flock(fd, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK && options->on_wait)
        options->on_wait(release);
    while (interrupt_check(err)) {
        if (flock(fd, LOCK_EX) == 0)
            return true;
        if (errno != EINTR)
            return error_system(err, errno, "cannot lock the folder of toolchains");
    }
    return false;
}

static bool install_at(Arena *arena, const Release *release, const char *prefix,
                       const InstallOptions *options, Error *err) {
    const char *lock_path = arena_printf(arena, "%s.lock", prefix);
    if (!arena_check(arena, err))
        return false;
    // conda inherits the lock, so one that outlives a killed hsacc still keeps others out.
    bool has_folder = folder_create(path_folder(arena, prefix), err);
    int lock = has_folder ? open(lock_path, O_RDWR | O_CREAT, 0666) : -1;
    if (lock < 0) {
        if (has_folder)
            (void)error_system(err, errno, "cannot write '%s'", lock_path);
        return error_note(err, "set HSACC_DATA_DIR to a folder that you can write to");
    }
    bool ok =
        take_lock(lock, release, options, err) &&
        (release->debian_packages ? debian_install : conda_install)(arena, release, prefix, options, err);
    flock(lock, LOCK_UN);
    close(lock);
    return ok;
}

bool release_install(const Release *release, const InstallOptions *options, Error *err) {
    if (!release->debian_packages && (options->folder || options->mirror))
        return error_usage(err, "%s comes from conda-forge, so --from and --mirror do not apply",
                           release->name) ||
               error_note(err, "conda's own settings name its mirror");
    Arena arena = {0};
    const char *prefix = release_prefix(&arena, release);
    bool ok = prefix ? install_at(&arena, release, prefix, options, err)
                     : error_set(err, "there is no home folder") || error_note(err, "set HSACC_DATA_DIR");
    arena_free(&arena);
    return ok || error_context(err, "cannot install %s", release->name);
}

#include "store/stamp.h"

#include <sys/stat.h>

Stamp stamp_start(void) {
    return (Stamp){.hasher = hasher_start()};
}

static double seconds_between(struct timespec from, struct timespec to) {
    return (double)(to.tv_sec - from.tv_sec) + (double)(to.tv_nsec - from.tv_nsec) * 1e-9;
}

unsigned stamp_add(Stamp *stamp, int folder, const char *name) {
    struct stat status;
    if (fstatat(folder, name, &status, 0) != 0)
        status = (struct stat){0};
    // Package managers set the modification time, but nothing sets the change time. The device number
    // is left out, since it differs between mounts of one network folder.
    const int64_t fields[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                              status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    hasher_add(&stamp->hasher, name, (Bytes){(const uint8_t *)fields, sizeof fields});
    if (seconds_between(stamp->last_change, status.st_ctim) > 0)
        stamp->last_change = status.st_ctim;
    return status.st_mode;
}

bool stamp_is_settled(const Stamp *stamp) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    // File times advance with the kernel's tick, or on some file systems every two seconds.
    double tick = stamp->last_change.tv_nsec == 0 ? 2 : 0.02;
    double age = seconds_between(stamp->last_change, now);
    return age > tick || age < -tick;
}

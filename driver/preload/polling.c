#include "preload/polling.h"

#include <limits.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

Poller polling_start(Activity *activity) {
    return (Poller){activity, *activity, 0};
}

void polling_pause(Poller *poller) {
    enum { NANOSECONDS_PER_PAUSE = 50000, MOST_PAUSES = 40 };
    poller->pauses += poller->pauses < MOST_PAUSES;
    struct timespec limit = {.tv_nsec = (long)poller->pauses * NANOSECONDS_PER_PAUSE};
    syscall(SYS_futex, poller->activity, FUTEX_WAIT_PRIVATE, poller->seen, &limit);
    poller->seen = *poller->activity;
}

void polling_wake(Activity *activity) {
    ++*activity;
    syscall(SYS_futex, activity, FUTEX_WAKE_PRIVATE, INT_MAX);
}

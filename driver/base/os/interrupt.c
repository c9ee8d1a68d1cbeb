#include "base/os/interrupt.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/eventfd.h>

static atomic_bool requested;
static int wake_fd = -1; // never read, so it wakes every waiting thread

bool interrupt_enable(Error *err) {
    wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return wake_fd >= 0 || error_system(err, errno, "cannot create an event descriptor");
}

void interrupt_request(void) {
    int saved_errno = errno;
    requested = true;
    eventfd_write(wake_fd, 1);
    errno = saved_errno;
}

bool interrupt_check(Error *err) {
    if (!requested)
        return true;
    error_record(err, ERROR_INTERRUPTED, 0, "interrupted");
    return false;
}

bool interrupt_wait_readable(int fd, Error *err) {
    struct pollfd watched[] = {{.fd = fd, .events = POLLIN}, {.fd = wake_fd, .events = POLLIN}};
    while (poll(watched, 2, -1) < 0)
        if (errno != EINTR)
            return error_system(err, errno, "cannot wait for input");
    return interrupt_check(err);
}

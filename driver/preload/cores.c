// A claim is a name in the kernel's abstract namespace for sockets, which needs no file and ends with its
// process. Nothing listens on it.
#include "preload/cores.h"

#include "base/os/parallel.h"

#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

// False when another launch has the core. Where no claim can be made, every core counts as free.
static bool claim(CoreClaims *claims, size_t core) {
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    (void)snprintf(name.sun_path + 1, sizeof name.sun_path - 1, "hsacc-core-%zu", core);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return true;
    bool is_taken = bind(fd, (const struct sockaddr *)&name, sizeof name) != 0 && errno == EADDRINUSE;
    if (is_taken || !VECTOR_PUSH(claims, fd))
        close(fd);
    return !is_taken;
}

unsigned cores_claim(CoreClaims *claims, uint64_t wanted) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return parallel_cpu_count();
    unsigned count = 0;
    for (size_t core = 0; core < CPU_SETSIZE && count < wanted; core++)
        count += CPU_ISSET(core, &allowed) && claim(claims, core);
    return count ? count : 1;
}

void cores_release(CoreClaims *claims) {
    for (size_t i = 0; i < claims->count; i++)
        close(claims->items[i]);
    VECTOR_FREE(claims);
}

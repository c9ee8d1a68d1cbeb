// The compiler's own step for the host's code. It needs the bundle only once it has parsed the source, so it
// is started early and reads the bundle from a pipe.
#pragma once

#include <sys/types.h>

#include "launcher/driver_steps.h"

typedef struct {
    Arena arena;
    StrList command;
    const char *bundle, *output; // as the step names them; it takes no bundle with -fgpu-rdc
    const char *object;          // where it is made
    char first_byte;             // of the bundle
    pid_t pid;                   // 0 when it does not run
    int messages_fd, pipe_fd;
    Error error; // of ERROR_NONE unless it could not be started
} HostHalf;

// `folder` is private, and `unit_flag` replaces the step's -cuid= unless it is NULL.
void host_half_plan(HostHalf *host, const DriverStep *step, const char *folder, const char *unit_flag,
                    bool is_compressed);
// Returns when the step has ended or waits for the bundle.
void host_half_start(HostHalf *host);
// Once the bundle is written. After a status of 0 the object is in its place. A crash is a failure.
bool host_half_finish(int *status, Buffer *messages, HostHalf *host, Error *err);
// Stops the step if it still runs.
void host_half_free(HostHalf *host);

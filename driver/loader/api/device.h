// What stands behind the public device handle.
#pragma once

#include "loader/api/queue.h"

struct hsacc_device {
    Device *device;
    LaunchQueue *queue;
    TargetText target;
    char *toolchain; // the simulator borrows it
    hsacc_print_callback print;
    void *print_context;
    PrintSink sink; // passes text on to `print`
};

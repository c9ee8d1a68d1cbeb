// What stands behind the public device handle.
#pragma once

#include "api/queue.h"
#include "disasm/decode.h"

struct hsacc_device {
    Device *device;
    LaunchQueue *queue;
    TargetText target;
    CompilerChoice compiler; // the device borrows it; its toolchain is ours to free
    hsacc_print_callback print;
    void *print_context;
    PrintSink sink; // passes text on to `print`
};

// --device, which `test` and `run` share.
#pragma once

#include "base/os/flags.h"
#include "runner/device_choice.h"

#define DEVICE_FLAG(offset)                                                                                  \
    {                                                                                                        \
        "--device", FLAG_EQUALS, device_flag_set, offset, "auto|gpu|sim",                                    \
            "auto takes a GPU that runs the target, or else the simulator"                                   \
    }

FlagHandler device_flag_set; // DeviceChoice

// `gpu` needs a GPU. Under `auto`, a driver that cannot be used is worth a warning.
bool device_flag_check(DeviceChoice choice, const char *toolchain, Error *err);
// The part of that which comes before ROCr starts.
void device_flag_prepare(const char *toolchain);

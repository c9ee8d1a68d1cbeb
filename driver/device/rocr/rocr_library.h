// Finding, loading and starting ROCr, AMD's HSA runtime.
#pragma once

#include "base/strlist.h"
#include "device/rocr/rocr_abi.h"

#define KERNEL_DRIVER_PATH "/dev/kfd"
// Under WSL 2, for a ROCr that is built for it.
#define WINDOWS_DRIVER_PATH "/dev/dxg"

// Filled by rocr_start.
extern RocrFunctions rocr;

// Call it once. ROCr then stays until the process ends, since it may be shared with HIP. `path` receives the
// library's file. `prefixes`, which may be NULL, come before the usual places.
bool rocr_start(const char **path, const StrList *prefixes, Error *err);
// Says why the kernel driver did not open, and what to do. Returns false.
bool rocr_explain_driver(int errno_value, Error *err);
// False, with "cannot ACTION: CAUSE", unless the status is success.
bool rocr_check(RocrStatus status, const char *action, Error *err);

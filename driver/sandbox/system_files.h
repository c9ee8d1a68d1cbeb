// The files of /sys, /proc and /dev by which programs find the kernel driver and its cards.
#pragma once

#include "sandbox/sandbox.h"

bool system_files_write(const char *root, const SandboxSettings *settings, Error *err);
// Whether a program must find that file under the root, in place of the machine's.
bool system_files_cover(const char *path);

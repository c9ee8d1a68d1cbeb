// Telling from file status alone that a toolchain's files are as they were.
#pragma once

#include "base/hash.h"

#include <time.h>

typedef struct {
    Hasher hasher;
    struct timespec last_change;
} Stamp;

Stamp stamp_start(void);
// Follows links, and notes a missing file as such. `folder` is a descriptor or AT_FDCWD. Returns the
// file's mode, or 0.
unsigned stamp_add(Stamp *stamp, int folder, const char *name);
// False while a file is so new that a further edit could leave its times as they are.
bool stamp_is_settled(const Stamp *stamp);

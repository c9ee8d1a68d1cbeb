// The Debian mirror that this machine's apt uses.
#pragma once

#include "base/arena.h"

// NULL when there is no apt, or it names no mirror of Debian's main archive.
const char *apt_find_mirror(Arena *arena);

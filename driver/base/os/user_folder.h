// Where hsacc keeps things for its user.
#pragma once

#include "base/arena.h"

// HSACC_CACHE_DIR, else hsacc in the user's cache folder: absolute, not yet created. NULL when the
// environment names no home.
const char *user_cache_folder(Arena *arena);
// Likewise HSACC_DATA_DIR, else hsacc in the user's data folder.
const char *user_data_folder(Arena *arena);

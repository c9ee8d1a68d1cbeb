// Files that appear in a folder together or not at all. They wait, numbered, in a hidden folder inside it.
#pragma once

#include "base/arena.h"

typedef struct {
    const char *folder;  // set by the caller; the rest starts zeroed
    const char *hidden;  // NULL until the first file
    const char *deepest; // the folder, resolved
    const char *found;   // the nearest of it and its parents that was there before
    size_t count;
    Arena arena;
} Staging;

// Writes file number `count`, creating the folder when it is missing.
bool staging_add(Staging *staging, Bytes content, Error *err);
// Moves a file to `path`, which lies in the folder. A link there is replaced, never followed.
bool staging_publish(Staging *staging, size_t number, const char *path, Error *err);
// Removes what was not published, and the folders that were created for nothing.
void staging_close(Staging *staging);

// A whole file in memory, without copying it where the system allows.
#pragma once

#include "base/buffer.h"

typedef struct {
    Bytes bytes;
    bool mapped;
    Buffer copy; // of what cannot be mapped, such as a pipe
} FileMap;

// "-" is standard input. A failure leaves nothing to close; a zeroed map may be closed.
bool file_map_open(FileMap *map, const char *path, Error *err);
void file_map_close(FileMap *map);

// Fetching files from a mirror, through libcurl.
#pragma once

#include "base/buffer.h"

typedef struct Mirror Mirror;

Mirror *mirror_open(const char *address, Error *err);
// Accepts NULL.
void mirror_close(Mirror *mirror);
// The address without any password, for messages.
const char *mirror_name(const Mirror *mirror);

typedef struct {
    const char *path; // below the mirror's address
    uint64_t size;    // a longer file is cut one byte after this
    void (*on_data)(void *context, uint64_t received);
    void *context;
    Buffer content;  // the caller frees it
    bool is_missing; // the mirror answered, and has no such file
} Download;

bool mirror_fetch(Download *download, Mirror *mirror, Error *err);

// Stepping through an ar archive, with GNU or BSD long names. libelf's reader knows only GNU's, and takes
// damage for the archive's end.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#define ARCHIVE_MAGIC "!<arch>\n"

// Start with {.bytes = the whole archive}.
typedef struct {
    Bytes bytes;
    size_t read; // bytes after the magic
    Bytes long_names;
} Archive;

typedef struct {
    Bytes name;
    Bytes content; // empty for the archive's own tables
} ArchiveMember;

bool archive_has_more(const Archive *archive);
bool archive_next(ArchiveMember *member, Archive *archive, Error *err);

// One question that clang asked the file system, and the answer. The worker reports these for each command.
#pragma once

#include "base/bytes.h"

#include <sys/stat.h>

typedef enum {
    LOOKUP_MISSING = 'm',
    LOOKUP_FILE = 'f',
    LOOKUP_FOLDER = 'd',
    LOOKUP_READ = 'r',
    LOOKUP_LISTED = 'l',
    LOOKUP_OTHER =
        'x', // written, refused, or found by the dynamic linker: a stored result cannot stand in for that
} LookupKind;

// A file of this name, in any folder, is the standard input of a command that has its path as an argument.
#define LOOKUP_STUB ".hsacc-preamble"

// In a report, each is a byte for the kind, a u64 stamp (0 unless it was read), and a name that ends in NUL.
enum { LOOKUP_NAME_OFFSET = 1 + sizeof(uint64_t) };

// Changes when the file is written or replaced, as no one can set an inode's change time back. Never 0.
static inline uint64_t lookup_stamp(const struct stat *status) {
    const uint64_t fields[] = {status->st_dev, status->st_ino, (uint64_t)status->st_size,
                               (uint64_t)status->st_ctim.tv_sec, (uint64_t)status->st_ctim.tv_nsec};
    uint64_t stamp = 0;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        stamp = (stamp ^ fields[i]) * UINT64_C(0x9e3779b97f4a7c15);
        stamp ^= stamp >> 32;
    }
    return stamp ? stamp : 1;
}

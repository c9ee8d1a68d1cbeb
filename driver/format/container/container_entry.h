// What the readers of bundles and offload binaries hand back.
#pragma once

#include "base/arena.h"
#include "base/vector.h"

typedef struct {
    const char *name;
    Bytes content;
} ContainerEntry;

// Zero-initialised, it is empty.
typedef struct {
    VECTOR(ContainerEntry) list;
    Arena names;
} ContainerEntries;

static inline void container_entries_free(ContainerEntries *entries) {
    VECTOR_FREE(&entries->list);
    arena_free(&entries->names);
}

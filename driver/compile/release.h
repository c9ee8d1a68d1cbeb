// The toolchains that hsacc can install: each is a fixed set of conda-forge builds.
#pragma once

#include "base/arena.h"

typedef struct {
    const char *name, *version, *build, *sha256;
} CondaPackage;

typedef struct {
    const char *name;
    const char *processors; // those that its comgr knows, each between spaces
    const CondaPackage *packages;
    size_t package_count;
} Release;

// Oldest first; NULL past the last.
const Release *release_at(size_t index);
const Release *release_by_name(const char *name);
const Release *release_for_processor(const char *processor);

// Where it is or would be installed. NULL when the environment names no home.
const char *release_prefix(Arena *arena, const Release *release);
// The file that an installation writes last. A prefix without it is unfinished.
const char *release_marker(Arena *arena, const char *prefix);
// The prefix of a finished installation, or NULL.
const char *release_find(Arena *arena, const Release *release);

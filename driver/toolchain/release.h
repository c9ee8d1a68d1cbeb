// The toolchains that hsacc can install: each is a fixed set of Debian's packages or conda-forge's builds.
#pragma once

#include "base/arena.h"

typedef struct {
    const char *path; // below a mirror's root
    uint64_t size;
    const char *sha256;
} DebianPackage;

typedef struct {
    const char *name, *version, *build, *sha256;
} CondaPackage;

// It has one of the two lists.
typedef struct {
    const char *name;
    const char *processors; // those that its comgr knows, each between spaces
    const DebianPackage *debian_packages;
    const CondaPackage *conda_packages;
    size_t package_count;
    const char *snapshot; // when Debian had all of its packages: "20261030T080801Z"
} Release;

// Newest first; NULL past the last.
const Release *release_at(size_t index);
const Release *release_by_name(const char *name);
const Release *release_for_processor(const char *processor);
// Adds a note that says how to install or choose it, as "one that `does`". Returns false.
bool release_suggest(const Release *release, const char *does, Error *err);

// Where it is or would be installed. NULL when the environment names no home.
const char *release_prefix(Arena *arena, const Release *release);
// The file that an installation writes last. A prefix without it is unfinished.
const char *release_marker(Arena *arena, const char *prefix);
// The prefix of a finished installation, or NULL.
const char *release_find(Arena *arena, const Release *release);

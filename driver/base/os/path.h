// File names. Results live in the given arena, or point into the argument.
#pragma once

#include "base/arena.h"

// The last component.
const char *path_name(const char *path);
// From the name's last dot on, or "".
const char *path_suffix(const char *path);
const char *path_without_suffix(Arena *arena, const char *path);
// "." for a bare name.
const char *path_folder(Arena *arena, const char *path);
// `name` alone when it is absolute or `folder` is empty.
const char *path_join(Arena *arena, const char *folder, const char *name);
// Absolute, with links resolved as far as the path exists. Two spellings of one place give one result.
const char *path_resolve(Arena *arena, const char *path);
// The first match below `folder` of a glob pattern, which may have braces, or NULL.
const char *path_find(Arena *arena, const char *folder, const char *pattern);
// By spelling alone. Nothing is inside a NULL folder.
bool path_is_inside(const char *path, const char *folder);

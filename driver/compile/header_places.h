// Where a job finds HIP's headers and those of C and C++: in its toolchain, unless flags name another
// installation, as they do for clang.
#pragma once

#include "options/options.h"
#include "toolchain/compiler.h"

// Each is absolute, with links resolved, or NULL.
typedef struct {
    const char *hip_folder; // holds hip/hip_runtime.h
    const char *sysroot;
    const char *gcc_install, *gcc_toolchain;
} HeaderPlaces;

// False for a flag whose folder is not there, or lacks HIP: copied commands have many of those.
bool header_places_take(const PathFlag *flag);
// The folder of the last flag of that kind that is taken, or NULL.
const char *header_places_last(Arena *arena, const Options *options, PathKind kind);
// What the flags name.
HeaderPlaces header_places_given(Arena *arena, const Options *options);
// Those, and the toolchain's for the rest. A NULL sysroot is this machine.
HeaderPlaces header_places_used(HeaderPlaces given, const CompilerInfo *info);
// Which kind of HIP headers that gives.
HipHeaders header_places_hip(HeaderPlaces given, const CompilerInfo *info);
// Whether the folder is a machine's usr/include, which must be searched after the C++ headers that wrap it.
bool folder_is_a_systems(Arena *arena, const char *folder);

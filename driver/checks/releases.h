// What the groups of a grid have released to one another.
//
// A release is a node that says which of its group's accesses it covers, and points to the releases that its
// group had acquired. A word of memory keeps the last release made through it. An access is ordered before a
// group's when some node that the group has acquired, or one behind that, covers it.
#pragma once

#include "sim/group.h"

typedef uint32_t Release; // 0 is none

// Each time covers the accesses that were made before it.
typedef struct {
    uint32_t own;   // of one wave
    uint32_t group; // of all waves of its group
} Coverage;

typedef struct {
    uint32_t wave; // numbered through the grid
    Coverage coverage;
    Release parents[2];
    uint32_t search; // the last that came by
} ReleaseNode;

// What the current search has found of one wave or group.
typedef struct {
    uint32_t search, time;
} Covered;

typedef struct {
    unsigned group_waves;
    VECTOR(ReleaseNode) nodes;
    bool is_full; // then any group that has acquired anything counts as ordered
    // A search goes only as far as each question needs, and goes on for the next while the root is the same.
    uint32_t search;
    Release root;
    VECTOR(Release) frontier;
    Covered *waves, *groups;
} Releases;

// False without memory. It is freed after that too.
bool releases_start(Releases *releases, const Dispatch *dispatch);
void releases_free(Releases *releases);

Release releases_add(Releases *releases, uint32_t wave, Coverage coverage, Release acquired);
Release releases_join(Releases *releases, Release one, Release other);
bool releases_cover(Releases *releases, Release acquired, uint32_t wave, uint32_t time);

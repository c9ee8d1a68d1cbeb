// Finding what corresponds in two sequences: items by name, instructions by alignment, bytes by position.
#pragma once

#include "diff/diff_list.h"

#define DIFF_NO_PARTNER SIZE_MAX

typedef struct {
    size_t count[DIFF_SIDES];
    const char **key[DIFF_SIDES]; // for the caller to fill
    size_t *partner[DIFF_SIDES];  // an index on the other side, or DIFF_NO_PARTNER
} DiffMatch;

bool diff_match_start(DiffMatch *match, Arena *arena, size_t count_a, size_t count_b, Error *err);
// Pairs the items that have equal keys and no partner yet, in order where a key repeats. It may be called
// again with looser keys.
bool diff_match_keys(DiffMatch *match, Error *err);

typedef struct {
    const char *text;
    uint64_t offset;
} ListedInstruction;

typedef VECTOR(ListedInstruction) Listing;

// Counts and excerpts what differs, with a fixed limit on the work. Texts are copied into the arena.
bool diff_align(InstructionDiff *result, Arena *arena, const Listing listings[DIFF_SIDES], Error *err);

// The length of the common start.
size_t diff_first_byte(Bytes a, Bytes b);
// "3 of 64 bytes differ, the first at offset 0x10", for bytes that are not equal.
const char *diff_describe_bytes(Arena *arena, Bytes a, Bytes b);

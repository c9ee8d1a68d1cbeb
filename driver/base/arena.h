// Memory that is freed all at once; `Arena a = {0}` is empty. Not thread-safe.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef struct {
    struct ArenaBlock *blocks;
    bool failed;
} Arena;

// Zeroed and aligned for any type, or NULL when memory ran out.
void *arena_alloc(Arena *arena, size_t count, size_t size);

// When memory runs out these return "" and the arena remembers it for arena_check.
const char *arena_text(Arena *arena, const char *text);
const char *arena_text_n(Arena *arena, const void *text, size_t length);
const char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

bool arena_check(const Arena *arena, Error *err);
void arena_free(Arena *arena);

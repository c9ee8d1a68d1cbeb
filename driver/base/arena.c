#include "base/arena.h"

#include "base/buffer.h"

#include <stdalign.h>
#include <stdlib.h>

enum { BLOCK_SIZE = 4000 };

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    size_t used;
    size_t capacity;
    alignas(max_align_t) uint8_t data[];
} ArenaBlock;

static void *take(Arena *arena, size_t size) {
    ArenaBlock *block = arena->blocks;
    if (!block || size > block->capacity - block->used) {
        size_t capacity = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        block = calloc(1, sizeof *block + capacity);
        if (!block)
            return NULL;
        block->next = arena->blocks;
        block->capacity = capacity;
        arena->blocks = block;
    }
    block->used += size;
    return block->data + block->used - size;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    bool fits = size == 0 || count < SIZE_MAX / 2 / size;
    void *memory = fits ? take(arena, align_up(count * size, alignof(max_align_t))) : NULL;
    arena->failed |= !memory;
    return memory;
}

const char *arena_text_n(Arena *arena, const void *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    if (copy && length > 0)
        memcpy(copy, text, length);
    return copy ? copy : "";
}

const char *arena_text(Arena *arena, const char *text) {
    return arena_text_n(arena, text, strlen(text));
}

const char *arena_printf(Arena *arena, const char *format, ...) {
    Buffer text = {0};
    va_list args;
    va_start(args, format);
    buffer_vprintf(&text, format, args);
    va_end(args);
    arena->failed |= text.failed;
    const char *copy = arena_text_n(arena, text.data, text.size);
    buffer_free(&text);
    return copy;
}

bool arena_check(const Arena *arena, Error *err) {
    return !arena->failed || error_no_memory(err);
}

void arena_free(Arena *arena) {
    for (ArenaBlock *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (Arena){0};
}

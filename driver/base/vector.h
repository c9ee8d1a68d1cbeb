// A growing array of any type; zero-initialised, it is empty.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define VECTOR(type)                                                                                         \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count;                                                                                        \
        size_t capacity;                                                                                     \
    }

// Appends a value. False when memory ran out, and then the vector is unchanged.
#define VECTOR_PUSH(vector, ...)                                                                             \
    (vector_make_room(&(vector)->items, &(vector)->capacity, (vector)->count,                                \
                      sizeof(__typeof__(*(vector)->items)))                                                  \
         ? ((vector)->items[(vector)->count] = (__VA_ARGS__), (vector)->count++, true)                       \
         : false)

#define VECTOR_FREE(vector)                                                                                  \
    (free((void *)(vector)->items), (vector)->items = NULL, (vector)->count = (vector)->capacity = 0)

bool vector_make_room(void *items_pointer, size_t *capacity, size_t count, size_t item_size);

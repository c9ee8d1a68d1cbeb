// A growing run of bytes or text; `Buffer b = {0}` is empty. When memory runs out the buffer
// remembers it and ignores further writes, so a series of appends needs one buffer_check at its end.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#include <stdarg.h>

typedef struct {
    uint8_t *data; // followed by a NUL that `size` does not count
    size_t size;
    size_t capacity;
    bool failed;
} Buffer;

// Adds `size` uninitialised bytes and returns them, or NULL when memory ran out.
uint8_t *buffer_extend(Buffer *buffer, size_t size);
void buffer_add(Buffer *buffer, const void *data, size_t size);
void buffer_add_bytes(Buffer *buffer, Bytes bytes);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char c);
void buffer_add_zeros(Buffer *buffer, size_t count);
void buffer_add_u16(Buffer *buffer, uint16_t value);
void buffer_add_u32(Buffer *buffer, uint32_t value);
void buffer_add_u64(Buffer *buffer, uint64_t value);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(Buffer *buffer, const char *format, va_list args);
void buffer_replace_all(Buffer *buffer, const char *from, const char *to);
void buffer_truncate(Buffer *buffer, size_t size);

bool buffer_check(const Buffer *buffer, Error *err);
// Both results are borrowed until the next write. The text is never NULL.
const char *buffer_text(const Buffer *buffer);
Bytes buffer_bytes(const Buffer *buffer);
// Leaves the buffer empty and ready for use.
void buffer_free(Buffer *buffer);

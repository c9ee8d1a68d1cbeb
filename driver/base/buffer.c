#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>

static bool reserve(Buffer *buffer, size_t extra) {
    if (buffer->failed || extra >= SIZE_MAX / 4 - buffer->size)
        return false;
    size_t needed = buffer->size + extra + 1;
    if (buffer->data && needed <= buffer->capacity)
        return true;
    size_t doubled = buffer->capacity * 2 + 64;
    size_t capacity = needed > doubled ? needed : doubled;
    uint8_t *data = realloc(buffer->data, capacity);
    if (!data)
        return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

uint8_t *buffer_extend(Buffer *buffer, size_t size) {
    if (!reserve(buffer, size)) {
        buffer->failed = true;
        return NULL;
    }
    uint8_t *added = buffer->data + buffer->size;
    buffer->size += size;
    buffer->data[buffer->size] = 0;
    return added;
}

void buffer_add(Buffer *buffer, const void *data, size_t size) {
    uint8_t *added = buffer_extend(buffer, size);
    if (added && size > 0)
        memcpy(added, data, size);
}

void buffer_add_bytes(Buffer *buffer, Bytes bytes) {
    buffer_add(buffer, bytes.data, bytes.size);
}

void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char c) {
    buffer_add(buffer, &c, 1);
}

void buffer_add_zeros(Buffer *buffer, size_t count) {
    uint8_t *added = buffer_extend(buffer, count);
    if (added)
        memset(added, 0, count);
}

void buffer_add_u16(Buffer *buffer, uint16_t value) {
    buffer_add(buffer, &value, sizeof value);
}

void buffer_add_u32(Buffer *buffer, uint32_t value) {
    buffer_add(buffer, &value, sizeof value);
}

void buffer_add_u64(Buffer *buffer, uint64_t value) {
    buffer_add(buffer, &value, sizeof value);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list args) {
    va_list measuring;
    va_copy(measuring, args);
    int length = vsnprintf(NULL, 0, format, measuring);
    va_end(measuring);
    uint8_t *added = buffer_extend(buffer, length < 0 ? SIZE_MAX : (size_t)length);
    if (added)
        vsnprintf((char *)added, (size_t)length + 1, format, args);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    buffer_vprintf(buffer, format, args);
    va_end(args);
}

void buffer_replace_all(Buffer *buffer, const char *from, const char *to) {
    size_t length = strlen(from);
    if (length == 0 || !bytes_contain(buffer_bytes(buffer), from))
        return;
    Buffer result = {.failed = buffer->failed};
    const uint8_t *rest = buffer->data;
    const uint8_t *end = rest + buffer->size;
    for (const uint8_t *hit; (hit = memmem(rest, (size_t)(end - rest), from, length)); rest = hit + length) {
        buffer_add(&result, rest, (size_t)(hit - rest));
        buffer_add_text(&result, to);
    }
    buffer_add(&result, rest, (size_t)(end - rest));
    free(buffer->data);
    *buffer = result;
}

void buffer_truncate(Buffer *buffer, size_t size) {
    if (size < buffer->size) {
        buffer->size = size;
        buffer->data[size] = 0;
    }
}

bool buffer_check(const Buffer *buffer, Error *err) {
    return !buffer->failed || error_no_memory(err);
}

const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){(const uint8_t *)buffer_text(buffer), buffer->size};
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

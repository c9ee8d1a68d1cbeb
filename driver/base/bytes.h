// A borrowed run of bytes, and little-endian access to it.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "hsacc needs a little-endian host, as ROCm does"
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

static inline Bytes bytes_of_text(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

// False when the range does not lie inside `whole`. Safe for any offset and size read from a file.
static inline bool bytes_slice(Bytes *part, Bytes whole, uint64_t offset, uint64_t size) {
    if (offset > whole.size || size > whole.size - offset)
        return false;
    *part = (Bytes){whole.data ? whole.data + offset : NULL, size};
    return true;
}

// These two take from the front of `rest`, and are false when it has too little.
static inline bool bytes_take(Bytes *part, Bytes *rest, uint64_t size) {
    return bytes_slice(part, *rest, 0, size) && bytes_slice(rest, *rest, size, rest->size - size);
}

// Up to and with a NUL.
static inline bool bytes_take_text(const char **text, Bytes *rest) {
    Bytes part;
    *text = (const char *)rest->data;
    return rest->size > 0 && bytes_take(&part, rest, strnlen(*text, rest->size) + 1);
}

static inline bool bytes_equal(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool bytes_start_with(Bytes bytes, const char *magic) {
    size_t length = strlen(magic);
    return bytes.size >= length && memcmp(bytes.data, magic, length) == 0;
}

static inline bool bytes_contain(Bytes bytes, const char *text) {
    return bytes.size > 0 && memmem(bytes.data, bytes.size, text, strlen(text)) != NULL;
}

// Unaligned loads. The caller has checked the bounds.
static inline uint16_t load_u16(const uint8_t *at) {
    uint16_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline uint32_t load_u32(const uint8_t *at) {
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline uint64_t load_u64(const uint8_t *at) {
    uint64_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline uint64_t align_up(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

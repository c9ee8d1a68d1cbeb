#include "base/hash.h"

Hasher hasher_start(void) {
    Hasher hasher;
    sha256_init(&hasher.context);
    return hasher;
}

static void feed(Hasher *hasher, const void *data, size_t size) {
    if (size > 0)
        sha256_update(&hasher->context, size, data);
}

void hasher_add(Hasher *hasher, const char *label, Bytes value) {
    uint64_t size = value.size;
    feed(hasher, label, strlen(label) + 1);
    feed(hasher, &size, sizeof size);
    feed(hasher, value.data, value.size);
}

void hasher_add_text(Hasher *hasher, const char *label, const char *text) {
    hasher_add(hasher, label, bytes_of_text(text));
}

void hasher_add_number(Hasher *hasher, const char *label, uint64_t number) {
    hasher_add(hasher, label, (Bytes){(const uint8_t *)&number, sizeof number});
}

void hasher_add_list(Hasher *hasher, const char *label, const StrList *list) {
    hasher_add_number(hasher, label, list->count);
    for (size_t i = 0; i < list->count; i++)
        hasher_add_text(hasher, label, list->items[i]);
}

Digest hasher_finish(Hasher *hasher) {
    static const char hex_digits[] = "0123456789abcdef";
    uint8_t raw[SHA256_DIGEST_SIZE];
    sha256_digest(&hasher->context, sizeof raw, raw);
    Digest digest = {{0}};
    for (size_t i = 0; i < sizeof raw; i++) {
        digest.hex[2 * i] = hex_digits[raw[i] >> 4];
        digest.hex[2 * i + 1] = hex_digits[raw[i] & 15];
    }
    return digest;
}

Digest hash_bytes(Bytes bytes) {
    Hasher hasher = hasher_start();
    feed(&hasher, bytes.data, bytes.size);
    return hasher_finish(&hasher);
}

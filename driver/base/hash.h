// SHA-256, of one run of bytes or of a series of labelled fields.
#pragma once

#include "base/strlist.h"

#include <nettle/sha2.h>

typedef struct {
    char hex[2 * SHA256_DIGEST_SIZE + 1];
} Digest;

typedef struct {
    struct sha256_ctx context;
} Hasher;

Digest hash_bytes(Bytes bytes);

Hasher hasher_start(void);
// Label and length are hashed too, so two different series of fields never feed the same bytes.
void hasher_add(Hasher *hasher, const char *label, Bytes value);
void hasher_add_text(Hasher *hasher, const char *label, const char *text);
void hasher_add_number(Hasher *hasher, const char *label, uint64_t number);
void hasher_add_list(Hasher *hasher, const char *label, const StrList *list);
Digest hasher_finish(Hasher *hasher);

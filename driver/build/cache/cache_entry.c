#include "build/cache/cache_entry.h"

#include "base/os/path.h"

enum { PART_KEY, PART_FACTS, PART_DEPENDENCIES, PART_LOG, PART_OUTPUT, PART_COUNT };

void cache_entry_write(Buffer *out, const CacheKey *key, const JobResult *result, const char *prepared) {
    Buffer facts = {0};
    Buffer names = {0};
    facts_write(&facts, &result->facts);
    for (size_t i = 0; i < result->dependencies.count; i++)
        if (!path_is_inside(result->dependencies.items[i], prepared))
            buffer_add(&names, result->dependencies.items[i], strlen(result->dependencies.items[i]) + 1);
    const Bytes parts[PART_COUNT] = {bytes_of_text(key->whole.hex), buffer_bytes(&facts),
                                     buffer_bytes(&names), buffer_bytes(&result->log),
                                     buffer_bytes(&result->output)};
    buffer_add_zeros(out, sizeof(Digest));
    for (size_t i = 0; i < PART_COUNT; i++) {
        buffer_add_u64(out, parts[i].size);
        buffer_add_bytes(out, parts[i]);
    }
    out->failed |= facts.failed || names.failed || result->log.failed || result->output.failed;
    if (!out->failed) {
        Digest checksum = hash_bytes((Bytes){out->data + sizeof checksum, out->size - sizeof checksum});
        memcpy(out->data, &checksum, sizeof checksum);
    }
    buffer_free(&names);
    buffer_free(&facts);
}

static bool split(Bytes parts[PART_COUNT], Bytes entry) {
    Bytes body;
    if (!bytes_slice(&body, entry, sizeof(Digest), entry.size - sizeof(Digest)) ||
        memcmp(entry.data, hash_bytes(body).hex, sizeof(Digest)) != 0)
        return false;
    uint64_t at = 0;
    for (size_t i = 0; i < PART_COUNT; i++) {
        Bytes size;
        if (!bytes_slice(&size, body, at, sizeof(uint64_t)) ||
            !bytes_slice(&parts[i], body, at + size.size, load_u64(size.data)))
            return false;
        at += size.size + parts[i].size;
    }
    return true;
}

bool cache_entry_read(JobResult *result, const CacheKey *key, Bytes entry) {
    Bytes parts[PART_COUNT];
    if (!split(parts, entry) || !bytes_equal(parts[PART_KEY], bytes_of_text(key->whole.hex)))
        return false;
    Bytes names = parts[PART_DEPENDENCIES];
    for (size_t at = 0; at < names.size;) {
        size_t length = strnlen((const char *)names.data + at, names.size - at);
        strlist_add_n(&result->dependencies, (const char *)names.data + at, length);
        at += length + 1;
    }
    buffer_add_bytes(&result->log, parts[PART_LOG]);
    buffer_add_bytes(&result->output, parts[PART_OUTPUT]);
    return facts_read(&result->facts, parts[PART_FACTS]) && !result->dependencies.failed &&
           !result->log.failed && !result->output.failed;
}

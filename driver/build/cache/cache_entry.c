#include "build/cache/cache_entry.h"

#include "base/os/path.h"
#include "store/sealed.h"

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
    sealed_pack(out, parts, PART_COUNT);
    out->failed |= facts.failed || names.failed || result->log.failed || result->output.failed;
    buffer_free(&names);
    buffer_free(&facts);
}

bool cache_entry_read(JobResult *result, const CacheKey *key, Bytes entry) {
    Bytes parts[PART_COUNT];
    if (!sealed_unpack(parts, PART_COUNT, entry) ||
        !bytes_equal(parts[PART_KEY], bytes_of_text(key->whole.hex)))
        return false;
    strlist_unpack(&result->dependencies, parts[PART_DEPENDENCIES]);
    buffer_add_bytes(&result->log, parts[PART_LOG]);
    buffer_add_bytes(&result->output, parts[PART_OUTPUT]);
    return facts_read(&result->facts, parts[PART_FACTS]) && !result->dependencies.failed &&
           !result->log.failed && !result->output.failed;
}

#include "format/container/bundle_read.h"

#include "format/container/container_limits.h"

enum { COUNT_AT = sizeof BUNDLE_MAGIC - 1, TABLE_AT = COUNT_AT + 8, ENTRY_FIELDS_SIZE = 24 };

#define damaged(err, offset, ...) container_damaged(err, "offload bundle", offset, __VA_ARGS__)

// Moves `at` to the next row of the table.
static bool read_entry(ContainerEntry *entry, size_t *at, Arena *names, Bytes bytes, uint64_t index,
                       Error *err) {
    Bytes fields, id;
    if (!bytes_slice(&fields, bytes, *at, ENTRY_FIELDS_SIZE))
        return damaged(err, *at, "the table is cut short in entry %" PRIu64, index);
    uint64_t offset = load_u64(fields.data);
    uint64_t size = load_u64(fields.data + 8);
    uint64_t id_size = load_u64(fields.data + 16);
    if (id_size > LIMIT_ENTRY_NAME)
        return damaged(err, *at, "entry %" PRIu64 " has a name of %" PRIu64 " bytes, and the limit is %d",
                       index, id_size, LIMIT_ENTRY_NAME);
    if (!bytes_slice(&id, bytes, *at + ENTRY_FIELDS_SIZE, id_size))
        return damaged(err, *at, "the table is cut short in the name of entry %" PRIu64, index);
    *entry = (ContainerEntry){.name = arena_text_n(names, id.data, id.size)};
    // Writers disagree on the offset of an empty entry.
    if (size > 0 && !bytes_slice(&entry->content, bytes, offset, size))
        return damaged(err, *at,
                       "entry %" PRIu64 " needs %" PRIu64 " bytes at 0x%" PRIx64
                       ", but the data ends at 0x%zx",
                       index, size, offset, bytes.size);
    *at += ENTRY_FIELDS_SIZE + id.size;
    return true;
}

static bool measure(size_t *size, const ContainerEntry *entries, size_t count, Bytes bytes, size_t table_end,
                    Error *err) {
    *size = table_end;
    for (size_t i = 0; i < count; i++) {
        Bytes content = entries[i].content;
        if (content.size == 0)
            continue;
        size_t offset = (size_t)(content.data - bytes.data);
        if (offset < table_end)
            return damaged(err, offset, "entry %zu starts inside the table", i);
        if (offset + content.size > *size)
            *size = offset + content.size;
    }
    return true;
}

bool bundle_read(ContainerEntries *entries, size_t *size, Bytes bytes, Error *err) {
    if (bytes.size < TABLE_AT)
        return damaged(err, bytes.size, "the header is cut short");
    uint64_t count = load_u64(bytes.data + COUNT_AT);
    if (count > LIMIT_ENTRY_COUNT)
        return damaged(err, COUNT_AT, "it claims %" PRIu64 " entries, and the limit is %d", count,
                       LIMIT_ENTRY_COUNT);
    size_t at = TABLE_AT, first = entries->list.count;
    for (uint64_t i = 0; i < count; i++) {
        ContainerEntry entry;
        if (!read_entry(&entry, &at, &entries->names, bytes, i, err))
            return false;
        if (!VECTOR_PUSH(&entries->list, entry))
            return error_no_memory(err);
    }
    return arena_check(&entries->names, err) &&
           measure(size, count ? &entries->list.items[first] : NULL, count, bytes, at, err);
}

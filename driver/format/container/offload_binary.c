#include "format/container/offload_binary.h"

#include "base/text.h"
#include "format/container/container_limits.h"

enum { VERSION_AT = 4, SIZE_AT = 8, ENTRIES_AT = 16, COUNT_AT = 24, HEADER_SIZE = 32 };
enum {
    FLAGS_AT = 4,
    STRINGS_AT = 8,
    STRING_COUNT_AT = 16,
    IMAGE_AT = 24,
    IMAGE_SIZE_AT = 32,
    ENTRY_SIZE = 40
};
enum { V1_STRING_SIZE = 16, V2_STRING_SIZE = 24, V2_FLAG_NO_IMAGE = 1 };

#define damaged(err, offset, ...) container_damaged(err, "offload binary", offset, __VA_ARGS__)

typedef struct {
    Bytes bytes;
    uint32_t version;
} Binary;

// `field` is where the string's offset stands.
static bool read_string(const char **text, const Binary *binary, size_t field, Error *err) {
    uint64_t offset = load_u64(binary->bytes.data + field);
    size_t room = offset < binary->bytes.size ? binary->bytes.size - offset : 0;
    if (room == 0 ||
        !memchr(binary->bytes.data + offset, 0, room < LIMIT_ENTRY_NAME ? room : LIMIT_ENTRY_NAME))
        return damaged(err, field, "the string at 0x%" PRIx64 " has no end", offset);
    *text = (const char *)binary->bytes.data + offset;
    return true;
}

static bool read_name(const char **name, Arena *names, const Binary *binary, size_t entry_at, Error *err) {
    const uint8_t *entry = binary->bytes.data + entry_at;
    uint64_t table_at = load_u64(entry + STRINGS_AT), count = load_u64(entry + STRING_COUNT_AT);
    size_t stride = binary->version == 1 ? V1_STRING_SIZE : V2_STRING_SIZE;
    Bytes table;
    if (count > LIMIT_ENTRY_COUNT || !bytes_slice(&table, binary->bytes, table_at, count * stride))
        return damaged(err, entry_at + STRINGS_AT,
                       "a table of %" PRIu64 " strings does not fit at 0x%" PRIx64, count, table_at);
    const char *triple = "", *arch = "";
    for (size_t at = table_at; at < table_at + table.size; at += stride) {
        const char *key;
        if (!read_string(&key, binary, at, err))
            return false;
        const char **value = text_equal(key, "triple") ? &triple : text_equal(key, "arch") ? &arch : NULL;
        if (value && !read_string(value, binary, at + sizeof(uint64_t), err))
            return false;
    }
    *name = arena_printf(names, "%s%s%s", triple, *arch ? "--" : "", arch);
    return arena_check(names, err);
}

static bool read_entry(ContainerEntries *entries, const Binary *binary, size_t at, Error *err) {
    const uint8_t *fields = binary->bytes.data + at;
    if (binary->version >= 2 && load_u32(fields + FLAGS_AT) & V2_FLAG_NO_IMAGE)
        return true;
    ContainerEntry entry;
    uint64_t offset = load_u64(fields + IMAGE_AT), size = load_u64(fields + IMAGE_SIZE_AT);
    if (!bytes_slice(&entry.content, binary->bytes, offset, size))
        return damaged(err, at + IMAGE_AT,
                       "the image needs %" PRIu64 " bytes at 0x%" PRIx64 ", but the binary ends at 0x%zx",
                       size, offset, binary->bytes.size);
    if (size > 0 && offset < HEADER_SIZE)
        return damaged(err, at + IMAGE_AT, "the image starts inside the header");
    return read_name(&entry.name, &entries->names, binary, at, err) &&
           (VECTOR_PUSH(&entries->list, entry) || error_no_memory(err));
}

bool offload_binary_read(ContainerEntries *entries, size_t *size, Bytes bytes, Error *err) {
    if (bytes.size < HEADER_SIZE)
        return damaged(err, bytes.size, "the header is cut short");
    Binary binary = {.version = load_u32(bytes.data + VERSION_AT)};
    if (binary.version != 1 && binary.version != 2)
        return error_set(err, "the offload binary has version %u at offset 0x%x, and hsacc reads 1 and 2",
                         binary.version, VERSION_AT);
    uint64_t stated = load_u64(bytes.data + SIZE_AT);
    if (stated < HEADER_SIZE)
        return damaged(err, SIZE_AT, "its size of %" PRIu64 " bytes is less than its header's", stated);
    if (!bytes_slice(&binary.bytes, bytes, 0, stated))
        return damaged(err, SIZE_AT, "it needs %" PRIu64 " bytes, but the data ends at 0x%zx", stated,
                       bytes.size);
    // Version 1 has one entry, and its size in this field.
    uint64_t count = binary.version == 1 ? 1 : load_u64(bytes.data + COUNT_AT);
    if (count > LIMIT_ENTRY_COUNT)
        return damaged(err, COUNT_AT, "it claims %" PRIu64 " entries, and the limit is %d", count,
                       LIMIT_ENTRY_COUNT);
    uint64_t table_at = load_u64(bytes.data + ENTRIES_AT);
    Bytes table;
    if (!bytes_slice(&table, binary.bytes, table_at, count * ENTRY_SIZE))
        return damaged(err, ENTRIES_AT, "the entries at 0x%" PRIx64 " run past its end", table_at);
    for (size_t at = table_at; at < table_at + table.size; at += ENTRY_SIZE)
        if (!read_entry(entries, &binary, at, err))
            return false;
    *size = stated;
    return true;
}

#include "format/container/archive.h"

#include "base/text.h"
#include "format/container/container_limits.h"

#include <ar.h>

#define damaged(err, offset, ...) container_damaged(err, "archive", offset, __VA_ARGS__)

static const char bsd_long_name[] = "#1/";

static Bytes trimmed(const char *field, size_t size) {
    while (size > 0 && field[size - 1] == ' ')
        size--;
    return (Bytes){(const uint8_t *)field, size};
}

// The number that follows `skipped` bytes of a header field.
static bool read_number(uint64_t *value, Bytes field, size_t skipped) {
    char text[sizeof(struct ar_hdr)] = {0};
    memcpy(text, field.data + skipped, field.size - skipped);
    return text_to_unsigned(value, text, UINT64_MAX);
}

// The name stands before the content, padded with NULs.
static bool take_bsd_name(ArchiveMember *member) {
    uint64_t size;
    Bytes whole = member->content;
    if (!read_number(&size, member->name, strlen(bsd_long_name)) ||
        !bytes_slice(&member->content, whole, size, whole.size - size))
        return false;
    member->name = (Bytes){whole.data, strnlen((const char *)whole.data, size)};
    return true;
}

static bool find_gnu_name(ArchiveMember *member, Bytes names) {
    uint64_t offset;
    if (!read_number(&offset, member->name, 1) || offset >= names.size)
        return false;
    const uint8_t *name = names.data + offset;
    size_t size = 0;
    while (size < names.size - offset && size < LIMIT_ENTRY_NAME && name[size] != '\n' && name[size] != 0)
        size++;
    member->name = (Bytes){name, size};
    return true;
}

static bool resolve_name(ArchiveMember *member, Archive *archive) {
    Bytes field = member->name;
    if (bytes_start_with(field, bsd_long_name) && field.size > strlen(bsd_long_name)) {
        if (!take_bsd_name(member))
            return false;
    } else if (field.size > 1 && field.data[0] == '/' && is_digit(field.data[1])) {
        if (!find_gnu_name(member, archive->long_names))
            return false;
    } else if (bytes_start_with(field, "/")) {
        if (bytes_equal(field, bytes_of_text("//")))
            archive->long_names = member->content;
        member->content.size = 0;
    }
    if (bytes_start_with(member->name, "__.SYMDEF"))
        member->content.size = 0;
    if (member->name.size > 0 && member->name.data[member->name.size - 1] == '/')
        member->name.size--;
    return true;
}

bool archive_has_more(const Archive *archive) {
    return SARMAG + archive->read < archive->bytes.size;
}

bool archive_next(ArchiveMember *member, Archive *archive, Error *err) {
    size_t at = SARMAG + archive->read;
    Bytes raw;
    if (!bytes_slice(&raw, archive->bytes, at, sizeof(struct ar_hdr)))
        return damaged(err, at, "a member's header is cut short");
    const struct ar_hdr *header = (const struct ar_hdr *)raw.data;
    uint64_t size;
    if (memcmp(header->ar_fmag, ARFMAG, sizeof header->ar_fmag) != 0 ||
        !read_number(&size, trimmed(header->ar_size, sizeof header->ar_size), 0))
        return damaged(err, at, "this is not a member's header");
    if (!bytes_slice(&member->content, archive->bytes, at + raw.size, size))
        return damaged(err, at, "a member needs %" PRIu64 " bytes, but the archive ends at 0x%zx", size,
                       archive->bytes.size);
    member->name = trimmed(header->ar_name, sizeof header->ar_name);
    if (!resolve_name(member, archive))
        return damaged(err, at, "a member's long name lies out of bounds");
    archive->read += raw.size + align_up(size, 2);
    return true;
}

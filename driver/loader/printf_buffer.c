// OpenCL's printf buffer: the bytes used and the capacity, then records of a format's ID and its values.
#include "base/text.h"
#include "loader/device_printf.h"
#include "loader/printf_format.h"

#include <stdlib.h>

enum { HEADER_SIZE = 8, ID_SIZE = 4, CAPACITY = PRINTF_BUFFER_SIZE - HEADER_SIZE };

typedef struct {
    uint32_t id;
    uint64_t record_size;
    const char *sizes;
    const char *text;
} Format;

// LLVM escapes these and nothing else, not even a backslash.
static const char *const ESCAPES[][2] = {{"\\a", "\a"}, {"\\b", "\b"}, {"\\f", "\f"}, {"\\n", "\n"},
                                         {"\\r", "\r"}, {"\\v", "\v"}, {"\\72", ":"}};

void printf_buffer_init(uint8_t *buffer) {
    const uint32_t header[] = {0, CAPACITY};
    memcpy(buffer, header, sizeof header);
}

static bool take_field(uint32_t *value, const char **at) {
    char *end;
    unsigned long long number = strtoull(*at, &end, 10);
    if (!is_digit(**at) || *end != ':' || number > UINT32_MAX)
        return false;
    *value = (uint32_t)number;
    *at = end + 1;
    return true;
}

static bool parse_format(Format *format, const char *entry) {
    uint32_t count;
    if (!take_field(&format->id, &entry) || !take_field(&count, &entry))
        return false;
    format->sizes = entry;
    format->record_size = ID_SIZE;
    for (uint32_t size; count > 0; count--) {
        if (!take_field(&size, &entry))
            return false;
        format->record_size += size;
    }
    format->text = entry;
    return true;
}

static bool find_format(Format *format, const Metadata *metadata, uint32_t id) {
    for (size_t i = 0; i < metadata->printf_count; i++)
        if (parse_format(format, metadata->printf_formats[i]) && format->id == id)
            return true;
    return false;
}

static bool print_record(const Format *format, Bytes record, PrintSink print, Error *err) {
    Buffer text = {0};
    Buffer out = {0};
    buffer_add_text(&text, format->text);
    for (size_t i = 0; i < COUNT_OF(ESCAPES); i++)
        buffer_replace_all(&text, ESCAPES[i][0], ESCAPES[i][1]);
    printf_format(&out, buffer_text(&text),
                  (PrintfValues){{record.data + ID_SIZE, record.size - ID_SIZE}, format->sizes});
    bool ok = buffer_check(&text, err) && buffer_check(&out, err);
    if (ok && print.write && out.size > 0)
        print.write(print.context, buffer_bytes(&out));
    buffer_free(&text);
    buffer_free(&out);
    return ok;
}

// A printf that finds no room leaves no trace, so the only sign is that one would not fit now. The device
// library counts the header against the capacity.
static bool is_full(const Metadata *metadata, uint32_t used) {
    Format format;
    for (size_t i = 0; i < metadata->printf_count; i++)
        if (parse_format(&format, metadata->printf_formats[i]) &&
            HEADER_SIZE + format.record_size + used > CAPACITY)
            return true;
    return false;
}

bool printf_buffer_print(const uint8_t *buffer, const Metadata *metadata, PrintSink print, Error *err) {
    uint32_t used = load_u32(buffer);
    if (used > CAPACITY)
        return error_set(err, "the printf buffer is damaged: it claims to hold %u bytes", used);
    Bytes records = {buffer + HEADER_SIZE, used};
    Bytes record;
    for (size_t at = 0; at < used; at += record.size) {
        Format format;
        if (!bytes_slice(&record, records, at, ID_SIZE) ||
            !find_format(&format, metadata, load_u32(record.data)) ||
            !bytes_slice(&record, records, at, format.record_size))
            return error_set(err, "the printf buffer is damaged: no format fits the record at byte %zu", at);
        if (!print_record(&format, record, print, err))
            return false;
    }
    if (is_full(metadata, used))
        return error_set(err, "the kernel filled the printf buffer of %d KiB, so output may be missing",
                         PRINTF_BUFFER_SIZE / 1024) ||
               error_note(err, "print less, or from fewer work-items");
    return true;
}

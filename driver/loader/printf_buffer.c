// The printf buffer: the bytes used and the capacity, then records. OpenCL's are a format's ID and its
// values. HIP's, under -mprintf-kind=buffered, start with their size.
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

static bool print_text(const char *format, PrintfValues values, PrintSink print, Error *err) {
    Buffer out = {0};
    printf_format(&out, format, values);
    bool ok = buffer_check(&out, err);
    if (ok && print.write && out.size > 0)
        print.write(print.context, buffer_bytes(&out));
    buffer_free(&out);
    return ok;
}

static bool report_damage(size_t at, Error *err) {
    return error_set(err, "the printf buffer is damaged: no format fits the record at byte %zu", at);
}

// Each of these two prints the record at `at`, and sets its size.
static bool print_opencl_record(size_t *size, Bytes records, size_t at, const Metadata *metadata,
                                PrintSink print, Error *err) {
    Format format;
    Bytes record;
    if (!bytes_slice(&record, records, at, ID_SIZE) ||
        !find_format(&format, metadata, load_u32(record.data)) ||
        !bytes_slice(&record, records, at, format.record_size))
        return report_damage(at, err);
    *size = record.size;
    Buffer text = {0};
    buffer_add_text(&text, format.text);
    for (size_t i = 0; i < COUNT_OF(ESCAPES); i++)
        buffer_replace_all(&text, ESCAPES[i][0], ESCAPES[i][1]);
    bool ok =
        buffer_check(&text, err) &&
        print_text(buffer_text(&text),
                   (PrintfValues){{record.data + ID_SIZE, record.size - ID_SIZE}, format.sizes}, print, err);
    buffer_free(&text);
    return ok;
}

// HIP's formats are "0:0:HASH,TEXT". OpenCL's IDs start at 1.
static const char hip_prefix[] = "0:0:";

static const char *find_hashed(const Metadata *metadata, uint64_t hash) {
    for (size_t i = 0; i < metadata->printf_count; i++) {
        const char *digits = text_after(metadata->printf_formats[i], hip_prefix);
        char *end;
        if (digits && strtoull(digits, &end, 16) == hash && *end == ',')
            return end + 1;
    }
    return NULL;
}

// After its first word comes the hash of a constant format, or else the format itself.
static bool print_hip_record(size_t *size, Bytes records, size_t at, const Metadata *metadata,
                             PrintSink print, Error *err) {
    enum { IS_CONSTANT = 2, SIZE_SHIFT = 2, WORD_SIZE = 8 };
    Bytes control, body;
    if (!bytes_slice(&control, records, at, ID_SIZE))
        return report_damage(at, err);
    *size = load_u32(control.data) >> SIZE_SHIFT;
    if (*size < ID_SIZE + WORD_SIZE || !bytes_slice(&body, records, at + ID_SIZE, *size - ID_SIZE))
        return report_damage(at, err);
    bool is_constant = load_u32(control.data) & IS_CONSTANT;
    const char *format = is_constant ? find_hashed(metadata, load_u64(body.data)) : (const char *)body.data;
    size_t start = is_constant ? WORD_SIZE : align_up(strnlen(format, body.size) + 1, WORD_SIZE);
    if (!format || start > body.size)
        return report_damage(at, err);
    return print_text(format, (PrintfValues){{body.data + start, body.size - start}, NULL}, print, err);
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
    bool is_hip = metadata->printf_count > 0 && text_starts_with(metadata->printf_formats[0], hip_prefix);
    size_t largest = 0;
    for (size_t at = 0, size = 0; at < used; at += size) {
        if (!(is_hip ? print_hip_record : print_opencl_record)(&size, records, at, metadata, print, err))
            return false;
        largest = size > largest ? size : largest;
    }
    if (is_hip ? HEADER_SIZE + largest + used > CAPACITY : is_full(metadata, used))
        return error_set(err, "the kernel filled the printf buffer of %d KiB, so output may be missing",
                         PRINTF_BUFFER_SIZE / 1024) ||
               error_note(err, "print less, or from fewer work-items");
    return true;
}

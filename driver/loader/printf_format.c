#include "loader/printf_format.h"

#include "base/half.h"
#include "base/text.h"

#include <locale.h>
#include <stdlib.h>

enum { MAX_WIDTH = 4096, MAX_LANES = 16 };

typedef struct {
    char flags[8];
    int width;
    int precision; // negative when there is none
    int lanes;     // 0 for a scalar
    size_t size;   // of an integer, by the length modifier
    char letter;
} Conversion;

static const struct {
    const char *text;
    size_t size;
} LENGTHS[] = {{"hh", 1}, {"hl", 4}, {"h", 2}, {"ll", 8}, {"l", 8}, {"j", 8}, {"z", 8}, {"t", 8}, {"", 4}};

static size_t text_length(Bytes bytes) {
    return bytes.size ? strnlen((const char *)bytes.data, bytes.size) : 0;
}

static bool take_value(Bytes *value, PrintfValues *values, bool is_string) {
    uint64_t size = is_string ? align_up(text_length(values->data) + 1, 8) : 8;
    if (values->sizes) {
        char *end;
        size = strtoull(values->sizes, &end, 10);
        if (*end != ':')
            return false;
        values->sizes = end + 1;
    }
    return size > 0 && bytes_slice(value, values->data, 0, size) &&
           bytes_slice(&values->data, values->data, size, values->data.size - size);
}

// Digits, or a * that takes a value. None is 0.
static bool parse_number(int *number, const char **at, PrintfValues *values) {
    *number = 0;
    if (**at == '*') {
        Bytes value;
        ++*at;
        if (!take_value(&value, values, false) || value.size < 4)
            return false;
        *number = (int32_t)load_u32(value.data);
    } else {
        for (; is_digit(**at); ++*at)
            if (*number <= MAX_WIDTH)
                *number = *number * 10 + (**at - '0');
    }
    return *number >= -MAX_WIDTH && *number <= MAX_WIDTH;
}

// `at` starts after the %, and ends after the conversion.
static bool parse_conversion(Conversion *conversion, const char **at, PrintfValues *values) {
    *conversion = (Conversion){.precision = -1};
    for (; **at && strchr("-+ #0", **at); ++*at)
        if (!strchr(conversion->flags, **at))
            conversion->flags[strlen(conversion->flags)] = **at;
    bool ok = parse_number(&conversion->width, at, values);
    if (**at == '.') {
        ++*at;
        ok &= parse_number(&conversion->precision, at, values);
    }
    if (**at == 'v' && is_digit((*at)[1])) {
        ++*at;
        ok &= parse_number(&conversion->lanes, at, values) && conversion->lanes <= MAX_LANES;
    }
    size_t length = 0;
    while (!text_starts_with(*at, LENGTHS[length].text))
        length++;
    conversion->size = LENGTHS[length].size;
    *at += strlen(LENGTHS[length].text);
    if (!**at || !strchr("diouxXfFeEgGaAcspn", **at))
        return false;
    conversion->letter = *(*at)++;
    return ok;
}

// The host's printf sees only formats that are put together here, from checked parts.
static void add_number(Buffer *out, const Conversion *conversion, const char *length, ...) {
    Buffer format = {0};
    buffer_printf(&format, "%%%s*.*%s%c", conversion->flags, length, conversion->letter);
    va_list arguments;
    va_start(arguments, length);
    if (format.failed)
        out->failed = true;
    else
        buffer_vprintf(out, buffer_text(&format), arguments);
    va_end(arguments);
    buffer_free(&format);
}

static void add_padded(Buffer *out, const Conversion *conversion, Bytes text) {
    bool left = conversion->width < 0 || strchr(conversion->flags, '-');
    size_t width = (size_t)abs(conversion->width);
    int padding = width > text.size ? (int)(width - text.size) : 0;
    buffer_printf(out, "%*s", left ? 0 : padding, "");
    buffer_add_bytes(out, text);
    buffer_printf(out, "%*s", left ? padding : 0, "");
}

static void add_element(Buffer *out, Conversion conversion, const uint8_t *data, size_t size) {
    uint64_t bits = 0;
    memcpy(&bits, data, size < sizeof bits ? size : sizeof bits);
    if (strchr("fFeEgGaA", conversion.letter)) {
        double value = size == 2   ? half_to_double((uint32_t)bits)
                       : size == 4 ? float_of_bits((uint32_t)bits)
                                   : double_of_bits(bits);
        add_number(out, &conversion, "", conversion.width, conversion.precision, value);
        return;
    }
    if (conversion.letter == 'p')
        conversion =
            (Conversion){"#", strchr(conversion.flags, '-') ? -abs(conversion.width) : conversion.width,
                         .precision = -1, .size = 8, .letter = 'x'};
    size_t unused = 64 - 8 * (size < conversion.size ? size : conversion.size);
    if (strchr("di", conversion.letter))
        add_number(out, &conversion, "ll", conversion.width, conversion.precision,
                   (long long)(bits << unused) >> unused);
    else
        add_number(out, &conversion, "ll", conversion.width, conversion.precision,
                   (unsigned long long)(bits << unused) >> unused);
}

static bool add_elements(Buffer *out, const Conversion *conversion, Bytes value) {
    size_t lanes = conversion->lanes ? (size_t)conversion->lanes : 1;
    size_t stride = value.size / (lanes == 3 ? 4 : lanes);
    if (lanes == 2 && conversion->size == 1 && value.size == 4)
        stride = 1; // a char2 is passed as one short, which is then widened
    if (stride == 0)
        return false;
    for (size_t i = 0; i < lanes; i++) {
        buffer_add_text(out, i ? "," : "");
        add_element(out, *conversion, value.data + i * stride, stride);
    }
    return true;
}

static bool add_conversion(Buffer *out, const char **at, PrintfValues *values) {
    Conversion conversion;
    Bytes value;
    bool valid = parse_conversion(&conversion, at, values);
    if (!conversion.letter || !take_value(&value, values, conversion.letter == 's') || !valid ||
        conversion.letter == 'n')
        return false;
    if (conversion.letter != 's' && conversion.letter != 'c')
        return add_elements(out, &conversion, value);
    if (conversion.letter == 's' && conversion.precision >= 0 && (size_t)conversion.precision < value.size)
        value.size = (size_t)conversion.precision;
    add_padded(out, &conversion, (Bytes){value.data, conversion.letter == 'c' ? 1 : text_length(value)});
    return true;
}

void printf_format(Buffer *out, const char *format, PrintfValues values) {
    // The program around the library may have chosen a decimal comma.
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t previous = uselocale(plain);
    for (const char *at = format; *at;) {
        const char *start = at++;
        if (*start != '%')
            buffer_add_char(out, *start);
        else if (*at == '%')
            buffer_add_char(out, *at++);
        else if (!add_conversion(out, &at, &values))
            buffer_add(out, start, (size_t)(at - start));
    }
    uselocale(previous);
    if (plain)
        freelocale(plain);
}

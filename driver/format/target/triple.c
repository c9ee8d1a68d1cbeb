#include "format/target/triple.h"

#include "base/text.h"

#include <stdio.h>

enum { FIELDS_AFTER_ARCHITECTURE = 3, FIRST_WITH_GENERICS = 9, LONGEST_FOUND = 63 };

// "9.42" is gfx942, "12.50s" is gfx1250-strict, and "9.4" and "9" are families. Returns the end, or NULL.
static const char *read_version(Triple *triple, const char *text) {
    size_t digits = strspn(text, "0123456789");
    if (digits > 2 || *text == '0')
        return NULL;
    unsigned major = triple->major = (unsigned)strtoul(text, NULL, 10);
    const char *minor = text + digits + (text[digits] == '.');
    size_t length = text[digits] == '.' ? strspn(minor, "0123456789abcdef") : 0;
    if (length > 2 || (length == 0 && text[digits] == '.'))
        return NULL;
    bool strict = length == 2 && minor[2] == 's';
    char *name = triple->processor;
    if (length == 2)
        snprintf(name, TARGET_NAME_SIZE, "gfx%u%.2s%s", major, minor, strict ? "-strict" : "");
    else if (major >= FIRST_WITH_GENERICS)
        snprintf(name, TARGET_NAME_SIZE, "gfx%u%s%.*s-generic", major, length ? "-" : "", (int)length, minor);
    return minor + length + strict;
}

// Counting dashes does not work: fields may be empty or absent, and a target ID has dashes of its own. So
// "amdgcn--amdhsa-gfx803", "amdgcn-amd-amdhsa-fiji" and "amdgcn-amd-amdhsa-unknown-gfx906" all occur.
static bool starts_target_id(const char *field) {
    char name[TARGET_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(field, "-:+"), field);
    return text_starts_with(name, "gfx") || processor_by_name(name);
}

bool triple_parse(Triple *triple, const char *text) {
    Triple parsed = {0};
    const char *at = text_after(text, "amdgpu");
    if (!at)
        at = text_after(text, "amdgcn");
    else if (is_digit(*at))
        at = read_version(&parsed, at);
    if (!at || (*at && *at != '-'))
        return false;
    for (int i = 0; i < FIELDS_AFTER_ARCHITECTURE && *at == '-' && !starts_target_id(at + 1); i++) {
        parsed.is_hsa |= text_starts_with(at + 1, "amdhsa");
        at += 1 + strcspn(at + 1, "-:+");
    }
    parsed.length = (size_t)(at - text) + strspn(at, "-");
    *triple = parsed;
    return true;
}

bool triple_find(Triple *triple, Bytes bytes) {
    static const char start[] = "amdg";
    for (const uint8_t *at; bytes.size > 0 && (at = memmem(bytes.data, bytes.size, start, strlen(start)));) {
        size_t left = bytes.size - (size_t)(at - bytes.data);
        char text[LONGEST_FOUND + 1] = "";
        memcpy(text, at, left < LONGEST_FOUND ? left : LONGEST_FOUND);
        if (text_starts_with(text + strcspn(text, "-"), "-amd-") && triple_parse(triple, text))
            return true;
        bytes = (Bytes){at + 1, left - 1};
    }
    return false;
}

bool triple_covers(const Triple *triple, const Target *target) {
    const Processor *processor = target->processor;
    if (!*triple->processor)
        return triple->major == 0 || (processor && processor->major == triple->major);
    if (text_equal(triple->processor, target->name))
        return true;
    // A family may have members that are newer than the table.
    if (!processor)
        return text_ends_with(triple->processor, "-generic");
    return processor->generic && text_equal(triple->processor, processor->generic);
}

#include "options/language.h"

#include "base/os/path.h"
#include "base/text.h"

static const struct {
    const char *name;
    const char *suffixes[8];
} languages[] = {
    [LANGUAGE_NONE] = {"none", {NULL}},
    [LANGUAGE_OPENCL] = {"cl", {".cl", ".ocl"}},
    [LANGUAGE_HIP] = {"hip", {".hip", ".cu", ".cpp", ".cc", ".cxx"}},
    [LANGUAGE_ASSEMBLY] = {"assembler", {".s", ".asm"}},
    [LANGUAGE_ASSEMBLY_CPP] = {"assembler-with-cpp", {".S"}},
    [LANGUAGE_IR] = {"ir", {".ll", ".bc"}},
    [LANGUAGE_OBJECT] = {"object", {".o", ".obj"}},
    [LANGUAGE_SPIRV] = {"spirv", {".spv"}},
};

static const struct {
    const char *suffix;
    const char *name;
} products[] = {
    [PRODUCT_PREPROCESSED] = {".i", "preprocessed source"},
    [PRODUCT_IR_TEXT] = {".ll", "LLVM IR"},
    [PRODUCT_BITCODE] = {".bc", "bitcode"},
    [PRODUCT_ASSEMBLY] = {".s", "assembly"},
    [PRODUCT_OBJECT] = {".o", "a relocatable object"},
    [PRODUCT_CODE_OBJECT] = {".hsaco", "a code object"},
};

const char *language_name(Language language) {
    return languages[language].name;
}

bool language_by_name(Language *language, const char *name, Error *err) {
    Buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (text_equal(languages[i].name, name)) {
            *language = (Language)i;
            buffer_free(&known);
            return true;
        }
        buffer_printf(&known, "%s%s", i > 0 ? ", " : "", languages[i].name);
    }
    (void)error_usage(err, "unknown language '%s'", name);
    (void)error_note(err, "-x takes %s", buffer_text(&known));
    buffer_free(&known);
    return false;
}

Language language_by_suffix(const char *path) {
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        for (const char *const *suffix = languages[i].suffixes; *suffix; suffix++)
            if (text_equal(*suffix, path_suffix(path)))
                return (Language)i;
    return LANGUAGE_NONE;
}

Language language_by_content(Bytes content) {
    if (bytes_start_with(content, "BC\xc0\xde") || bytes_start_with(content, "\xde\xc0\x17\x0b"))
        return LANGUAGE_IR;
    if (bytes_start_with(content, "\x03\x02\x23\x07") || bytes_start_with(content, "\x07\x23\x02\x03"))
        return LANGUAGE_SPIRV;
    return bytes_start_with(content, "\177ELF") ? LANGUAGE_OBJECT : LANGUAGE_NONE;
}

const char *product_suffix(Product product) {
    return products[product].suffix;
}

const char *product_name(Product product) {
    return products[product].name;
}

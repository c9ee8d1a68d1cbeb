// The kinds of input, and the kinds of result.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef enum {
    LANGUAGE_NONE,
    LANGUAGE_OPENCL,
    LANGUAGE_HIP,
    LANGUAGE_ASSEMBLY,
    LANGUAGE_ASSEMBLY_CPP,
    LANGUAGE_IR, // text or bitcode
    LANGUAGE_OBJECT,
    LANGUAGE_SPIRV,
} Language;

// As -x spells it.
const char *language_name(Language language);
bool language_by_name(Language *language, const char *name, Error *err);
// LANGUAGE_NONE when the suffix does not tell.
Language language_by_suffix(const char *path);
// LANGUAGE_NONE for text.
Language language_by_content(Bytes content);

static inline bool language_is_source(Language language) {
    return language == LANGUAGE_OPENCL || language == LANGUAGE_HIP;
}

// In the order of the pipeline.
typedef enum {
    PRODUCT_PREPROCESSED,
    PRODUCT_IR_TEXT,
    PRODUCT_BITCODE,
    PRODUCT_ASSEMBLY,
    PRODUCT_OBJECT,
    PRODUCT_CODE_OBJECT,
} Product;

const char *product_suffix(Product product);
const char *product_name(Product product);

// The directives with which a source begins. Only where they end is decided here; clang says what they mean.
#pragma once

#include "base/buffer.h"
#include "base/vector.h"

typedef struct {
    Bytes text;     // as written, with its continuations and without the last line end
    size_t end;     // the offset in the source of the line after it
    unsigned line;  // where it begins, from 1
    bool is_quoted; // it may look for a file beside the source, if only through a macro
} Directive;

typedef struct {
    VECTOR(Directive) directives;
    // How many of them make up each part. A part ends with an include, or with the condition around one.
    size_t whole;
    size_t libraries;         // before the first include in quotes, other than of HIP's headers
    bool starts_with_runtime; // the first directive includes hip/hip_runtime.h
} PreambleText;

// It stops at anything unusual. The caller frees the directives.
PreambleText preamble_text_read(Bytes source);
// Appends the first `count` directives as a file of their own.
void preamble_text_write(Buffer *out, const Directive *directives, size_t count);
// The line of the source that a line of that file stands for.
unsigned preamble_text_source_line(const Directive *directives, size_t count, unsigned line);

// Scanning lines of LLVM IR as LLVM prints them. Any text is safe to pass.
#pragma once

#include "base/bytes.h"

// The end of the token at `at`: a word, a string, a name with its % or @, or else one character.
const char *ir_token_end(const char *at);
// The first token from `at` on that starts with `wanted` and is in no bracket that opens on the way.
// NULL when the line, or the bracket around `at`, ends first.
const char *ir_find(const char *at, const char *wanted);
// What follows the bracket that closes the one at `open`, or the end of the line.
const char *ir_after_bracket(const char *open);
// The name at `at`, with its % or @. Empty for NULL.
Bytes ir_name(const char *at);
// Takes the next item off a list in brackets. `rest` starts at the opening bracket.
bool ir_next_item(Bytes *item, const char **rest);

// The arguments for "%.*s".
#define IR_TEXT(bytes) (int)(bytes).size, (const char *)(bytes).data

static inline Bytes ir_span(const char *start, const char *end) {
    return (Bytes){(const uint8_t *)start, (size_t)(end - start)};
}

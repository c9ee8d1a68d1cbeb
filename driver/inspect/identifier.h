// Identifiers for generated C, C++ and Go, made from whatever text a file holds.
#pragma once

#include "base/arena.h"
#include "inspect/argument_struct.h"

// Makes a valid name that is not among `taken`, and adds it there. Go's names are exported. `fallback`,
// itself a valid name, stands in for a text with no letter or digit; `suffix` is a word to end with, or "".
const char *identifier_make(Arena *arena, StrList *taken, StructLanguage language, const char *text,
                            const char *fallback, const char *suffix);
// The text with everything taken out that could end or extend a // comment.
const char *comment_text(Arena *arena, const char *text);

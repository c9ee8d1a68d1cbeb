// The words and numbers that test descriptions are made of.
#pragma once

#include "base/error.h"

#include <stdint.h>

// Cuts the next word off `rest` in place; "" at the end.
char *word_take(char **rest);
// Takes the next word only if it is `word`.
bool word_accept(char **rest, const char *word);
bool word_is_null(const char *word);

// Integers are decimal, hexadecimal or octal, as in C. A negative one wraps around.
bool word_to_integer(uint64_t *value, const char *word);
bool word_to_count(uint64_t *count, const char *word, uint64_t most, const char *what, Error *err);
bool word_to_real(double *value, const char *word);

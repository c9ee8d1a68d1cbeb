#include "harness/description/word.h"

#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

char *word_take(char **rest) {
    char *start = *rest;
    while (is_space(*start))
        start++;
    char *end = start;
    while (*end && !is_space(*end))
        end++;
    *rest = *end ? end + 1 : end;
    *end = '\0';
    return start;
}

bool word_accept(char **rest, const char *word) {
    char *start = *rest;
    while (is_space(*start))
        start++;
    size_t length = strlen(word);
    if (strncmp(start, word, length) != 0 || (start[length] && !is_space(start[length])))
        return false;
    *rest = start + length;
    return true;
}

bool word_is_null(const char *word) {
    return text_equal(word, "NULL") || text_equal(word, "null");
}

bool word_to_integer(uint64_t *value, const char *word) {
    char *end;
    errno = 0;
    *value = word[0] == '-' ? (uint64_t)strtoll(word, &end, 0) : strtoull(word, &end, 0);
    return end != word && !*end && errno == 0;
}

bool word_to_real(double *value, const char *word) {
    char *end;
    *value = strtod(word, &end);
    return end != word && !*end;
}

bool word_to_count(uint64_t *count, const char *word, uint64_t most, const char *what, Error *err) {
    if (word[0] == '-' || !word_to_integer(count, word) || *count > most)
        return error_set(err, "%s must be a whole number up to %" PRIu64 ", not '%.80s'", what, most, word);
    return true;
}

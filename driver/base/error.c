#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void append(char text[ERROR_TEXT_SIZE], const char *separator, const char *more) {
    strncat(text, separator, ERROR_TEXT_SIZE - 1 - strlen(text));
    size_t used = strlen(text);
    size_t length = strnlen(more, ERROR_TEXT_SIZE - 1 - used);
    memcpy(text + used, more, length);
    text[used + length] = '\0';
}

// Formats into a separate array, because the arguments may point into the error itself.
#define FORMAT_INTO(text, format)                                                                            \
    do {                                                                                                     \
        va_list args;                                                                                        \
        va_start(args, format);                                                                              \
        vsnprintf(text, sizeof(text), format, args);                                                         \
        va_end(args);                                                                                        \
    } while (0)

void error_record(Error *err, ErrorKind kind, int errno_value, const char *format, ...) {
    char text[ERROR_TEXT_SIZE];
    FORMAT_INTO(text, format);
    if (errno_value != 0) {
        char reason[128];
        append(text, ": ", strerror_r(errno_value, reason, sizeof reason));
    }
    err->kind = errno_value == ENOMEM ? ERROR_NO_MEMORY : kind;
    err->in_log = false;
    memcpy(err->message, text, strlen(text) + 1);
    err->note[0] = '\0';
}

void error_record_note(Error *err, const char *format, ...) {
    char text[ERROR_TEXT_SIZE];
    FORMAT_INTO(text, format);
    append(err->note, err->note[0] ? "\n" : "", text);
}

void error_record_context(Error *err, const char *format, ...) {
    char text[ERROR_TEXT_SIZE];
    FORMAT_INTO(text, format);
    if (!err->in_log)
        append(text, ": ", err->message);
    err->in_log = false;
    memcpy(err->message, text, strlen(text) + 1);
}

// A call that can fail returns false (or NULL) and describes the failure in the caller's Error.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef enum {
    ERROR_NONE,
    ERROR_FAILED,      // the work failed
    ERROR_NO_MEMORY,   // on the host or on a device
    ERROR_USAGE,       // the request itself is wrong
    ERROR_INTERRUPTED, // see interrupt.h
} ErrorKind;

enum { ERROR_TEXT_SIZE = 2048 };

// Holds its text inline, so it needs no cleanup and can report that memory ran out.
typedef struct {
    ErrorKind kind;
    bool in_log; // the cause is in messages that the caller has or has shown, and `message` is empty
    char message[ERROR_TEXT_SIZE]; // the cause
    char note[ERROR_TEXT_SIZE];    // the next step, one per line; may be empty
} Error;

void error_record(Error *err, ErrorKind kind, int errno_value, const char *format, ...) PRINTF_LIKE(4);
void error_record_note(Error *err, const char *format, ...) PRINTF_LIKE(2);
void error_record_context(Error *err, const char *format, ...) PRINTF_LIKE(2);

static inline bool error_result(void) {
    return false;
}

// Each of these yields false, so that a failure is one statement: `return error_set(err, ...);`.
// They are macros to let compilers and analysers see that.
#define error_set(err, ...) (error_record(err, ERROR_FAILED, 0, __VA_ARGS__), error_result())
#define error_usage(err, ...) (error_record(err, ERROR_USAGE, 0, __VA_ARGS__), error_result())
// Appends ": " and the text of errno_value.
#define error_system(err, errno_value, ...)                                                                  \
    (error_record(err, ERROR_FAILED, errno_value, __VA_ARGS__), error_result())
#define error_out_of(err, ...) (error_record(err, ERROR_NO_MEMORY, 0, __VA_ARGS__), error_result())
#define error_no_memory(err) error_out_of(err, "out of memory")
#define error_in_log(err, kind) (error_record(err, kind, 0, "%s", ""), (err)->in_log = true, error_result())
// Adds a line of advice to an error that is already set.
#define error_note(err, ...) (error_record_note(err, __VA_ARGS__), error_result())
// Puts "CONTEXT: " before the message of an error that is already set. For one in a log it is the whole
// message.
#define error_context(err, ...) (error_record_context(err, __VA_ARGS__), error_result())

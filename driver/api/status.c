#include "api/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char last_error[2 * ERROR_TEXT_SIZE];

const char *hsacc_last_error(void) {
    return last_error;
}

hsacc_status status_report(hsacc_status status, const Error *err) {
    snprintf(last_error, sizeof last_error, "%s%s%s", err->message, *err->note ? "\n" : "", err->note);
    return err->kind == ERROR_NO_MEMORY ? HSACC_ERROR_OUT_OF_MEMORY : status;
}

hsacc_status status_no_memory(void) {
    snprintf(last_error, sizeof last_error, "out of memory");
    return HSACC_ERROR_OUT_OF_MEMORY;
}

hsacc_status status_invalid(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(last_error, sizeof last_error, format, arguments);
    va_end(arguments);
    return HSACC_ERROR_INVALID_ARGUMENT;
}

hsacc_status status_read_options(void *options, size_t size, size_t first_size, const void *given) {
    enum { LARGEST_PLAUSIBLE = 4096 };
    memset(options, 0, size);
    if (!given)
        return HSACC_OK;
    size_t given_size = *(const size_t *)given;
    if (given_size < first_size || given_size > LARGEST_PLAUSIBLE)
        return status_invalid("the options' struct_size is %zu\nset it to the struct's sizeof", given_size);
    for (size_t i = size; i < given_size; i++)
        if (((const char *)given)[i])
            return status_invalid("the options set a field that libhsacc " HSACC_VERSION " does not know\n"
                                  "update the library, or leave the newer fields zero");
    memcpy(options, given, given_size < size ? given_size : size);
    return HSACC_OK;
}

#include "compile/preamble/preamble_obstacles.h"

#include "base/text.h"

// The pragmas that a precompiled header keeps, that end with their statement, or that clang passes over.
// clang-format off
static const char *const kept_pragmas[] = {
    "GCC diagnostic", "clang diagnostic", "GCC visibility", "unroll", "nounroll", "GCC unroll", "clang loop", "pack",
    "clang force_cuda_host_device", "clang attribute", "clang optimize", "OPENCL EXTENSION", "STDC FP_CONTRACT",
    "OPENCL FP_CONTRACT", "clang fp contract", "clang fp reassociate", "message", "GCC warning", "omp", "warning",
    "nv_", "hd_warning_disable", "region", "endregion", "ivdep", "GCC ivdep"};
// clang-format on

static bool take_pragma(Bytes *line) {
    Bytes start;
    while (bytes_start_with(*line, " ") || bytes_start_with(*line, "\t"))
        (void)bytes_take(&start, line, 1);
    return bytes_start_with(*line, "#pragma ") && bytes_take(&start, line, strlen("#pragma "));
}

static bool is_kept(Bytes pragma) {
    for (size_t i = 0; i < COUNT_OF(kept_pragmas); i++)
        if (bytes_start_with(pragma, kept_pragmas[i]))
            return !bytes_contain(pragma, "eval_method");
    return false;
}

// The C library's assert only passes the name on, so there it is seen in the output if it matters.
static bool may_compute_with_name(Bytes line) {
    return (bytes_contain(line, "__builtin_FILE") && !bytes_contain(line, " : __assert_fail (")) ||
           bytes_contain(line, "__builtin_source_location");
}

const char *preamble_find_obstacle(Bytes preprocessed, bool has_relative_names) {
    long open = 0;
    for (Bytes line; text_next_line(&line, &preprocessed);) {
        if (has_relative_names && may_compute_with_name(line))
            return "its files' names would show in the code";
        if (!take_pragma(&line))
            continue;
        if (!is_kept(line))
            return "it has a pragma that might be forgotten";
        open += bytes_start_with(line, "GCC visibility push") - bytes_start_with(line, "GCC visibility pop");
    }
    return open != 0 ? "it leaves a pragma open" : NULL;
}

void preamble_add_pop_tests(Buffer *tests, Bytes file) {
    static const char push[] = "push_macro";
    Bytes name;
    for (const uint8_t *at; file.size > 0 && (at = memmem(file.data, file.size, push, strlen(push)));) {
        file = (Bytes){at + strlen(push), file.size - (size_t)(at - file.data) - strlen(push)};
        Bytes rest = file;
        // Only what is in quotes, as the word may also stand in a comment.
        if (!text_next_word(&name, &rest) || name.data[-1] != '"' || is_digit(name.data[0]))
            continue;
        int length = (int)name.size;
        buffer_printf(tests,
                      "#undef %.*s\n#define %.*s 48611\n#pragma pop_macro(\"%.*s\")\n#if %.*s != "
                      "48611\n#error\n#endif\n#undef %.*s\n",
                      length, name.data, length, name.data, length, name.data, length, name.data, length,
                      name.data);
    }
}

// Mending the printf calls in IR text: every other line stays as it is.
#include "ir/opencl_printf.h"
#include "base/text.h"
#include "fuzz.h"

static Bytes next_line(Bytes *rest) {
    const uint8_t *end = rest->size ? memchr(rest->data, '\n', rest->size) : NULL;
    Bytes line;
    REQUIRE(end && bytes_take(&line, rest, (size_t)(end - rest->data) + 1));
    return (Bytes){line.data, line.size - 1};
}

static void check_mended(Bytes input, bool hides_formats) {
    Buffer out = {0};
    Error err;
    opencl_printf_mend(&out, input, hides_formats);
    REQUIRE(buffer_check(&out, &err));
    Bytes mended = buffer_bytes(&out);
    bool has_calls = false;
    for (Bytes line, rest = input; text_next_line(&line, &rest);) {
        Bytes now = next_line(&mended);
        if (bytes_equal(now, line))
            continue;
        has_calls = true;
        REQUIRE(bytes_contain(line, "@printf(") && bytes_contain(now, "@__printf_alloc"));
        // An argument grows at most to the line that defines it.
        REQUIRE(next_line(&mended).size <= line.size * input.size);
    }
    REQUIRE((mended.size > 0) == (has_calls && !bytes_contain(input, "@__printf_alloc(")));
    buffer_free(&out);
}

void fuzz_one(Bytes input) {
    REQUIRE(!opencl_printf_is_guessed(input) || bytes_contain(input, "printf"));
    REQUIRE(!opencl_printf_is_named(input) || bytes_contain(input, "printf"));
    REQUIRE(!opencl_printf_is_called(input) || bytes_contain(input, "@printf("));
    check_mended(input, false);
    check_mended(input, true);
}

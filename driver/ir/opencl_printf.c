#include "ir/opencl_printf.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>

bool opencl_printf_is_guessed(Bytes source) {
    Bytes previous = {0}; // tells the declaration, "int printf(...) __attribute__((format(printf, ...)))"
    for (Bytes word; text_next_word(&word, &source); previous = word)
        if (bytes_equal(word, bytes_of_text("printf")) && !bytes_equal(previous, bytes_of_text("int")) &&
            !bytes_equal(previous, bytes_of_text("format")))
            return true;
    return false;
}

// What follows `wanted` in `text`.
static bool find_after(Bytes *rest, Bytes text, Bytes wanted) {
    const uint8_t *at = text.size > 0 ? memmem(text.data, text.size, wanted.data, wanted.size) : NULL;
    Bytes before;
    *rest = text;
    return at && bytes_take(&before, rest, (size_t)(at - text.data) + wanted.size);
}

// Takes `wanted`, which has no spaces, off the start of `text`, which may have any.
static bool take_without_spaces(Bytes *text, const char *wanted) {
    Bytes taken;
    while (*wanted && bytes_take(&taken, text, 1))
        if (!is_space(taken.data[0]) && taken.data[0] != (uint8_t)*wanted++)
            return false;
    return !*wanted;
}

bool opencl_printf_is_named(Bytes source) {
    while (find_after(&source, source, bytes_of_text("printf")))
        if (!take_without_spaces(&source, "(__constantconstchar*st,...)__attribute__((format(printf,1,2)))"))
            return true;
    return false;
}

static bool is_call(Bytes line) {
    return bytes_start_with(line, " ") && bytes_contain(line, " @printf(ptr ");
}

bool opencl_printf_is_called(Bytes ir_text) {
    for (Bytes line; text_next_line(&line, &ir_text);)
        if (is_call(line))
            return true;
    return false;
}

// The line that defines a string, from its length on: 4 x i8] c"ab\00\00"
static bool find_string(Bytes *definition, Bytes module, Bytes name) {
    Buffer start = {0};
    buffer_printf(&start, "\n%.*s = private ", (int)name.size, name.data);
    Bytes rest, line;
    bool found = !start.failed && find_after(&rest, module, buffer_bytes(&start));
    buffer_free(&start);
    return found && text_next_line(&line, &rest) && find_after(definition, line, bytes_of_text("["));
}

// Appends the value of a string literal, padded to whole words.
static bool add_string_value(Buffer *out, Bytes module, Bytes name) {
    Bytes definition, value;
    if (!find_string(&definition, module, name) || !find_after(&value, definition, bytes_of_text(" x i8] ")))
        return false;
    uint64_t size = strtoull((const char *)definition.data, NULL, 10);
    const uint8_t *close =
        bytes_start_with(value, "c\"") ? memchr(value.data + 2, '"', value.size - 2) : NULL;
    buffer_printf(out, "[%" PRIu64 " x i8] ", align_up(size, 4));
    if (!close) {
        buffer_add_text(out, "zeroinitializer"); // not spelled out, as it may be of any length
        return true;
    }
    buffer_add(out, value.data, (size_t)(close - value.data));
    for (; size % 4 != 0; size++)
        buffer_add_text(out, "\\00");
    buffer_add_char(out, '"');
    return true;
}

// LLVM 15 finds the format only behind a constant expression, which opaque pointers made needless. It takes
// the whole string whatever the offset, so an offset that cannot be folded away brings one back. It crashes
// on the pointer for a %s, but stores a string that is passed by value just as it would have.
// Later releases need that too: they store no NUL after a string of 4, 8... characters, but count one.
static void add_call(Buffer *out, Bytes module, Bytes call, bool hides_formats) {
    static const char pointer[] = "ptr addrspace(4) noundef @";
    const uint8_t *end = call.data + call.size;
    const uint8_t *rest = call.data;
    for (const uint8_t *at; (at = memmem(rest, (size_t)(end - rest), pointer, strlen(pointer)));) {
        Bytes name = {at + strlen(pointer) - 1, 1};
        while (name.data + name.size < end && !strchr(",)", name.data[name.size]))
            name.size++;
        buffer_add(out, rest, (size_t)(at - rest));
        rest = name.data + name.size;
        if (at[-1] == '(' && hides_formats)
            buffer_printf(out, "ptr addrspace(4) getelementptr (i8, ptr addrspace(4) %.*s, i64 1)",
                          (int)name.size, name.data);
        else if (at[-1] == '(' || !add_string_value(out, module, name))
            buffer_add(out, at, (size_t)(rest - at));
    }
    buffer_add(out, rest, (size_t)(end - rest));
}

void opencl_printf_mend(Buffer *out, Bytes ir_text, bool hides_formats) {
    bool is_declared = bytes_contain(ir_text, "@__printf_alloc(");
    unsigned calls = 0;
    for (Bytes line, rest = ir_text; text_next_line(&line, &rest); buffer_add_char(out, '\n')) {
        if (!is_call(line)) {
            buffer_add_bytes(out, line);
            continue;
        }
        // A use that does nothing, so that the function is linked and still there when LLVM wants it.
        buffer_printf(out, "  %%printf.alloc.%u = ptrtoint ptr @__printf_alloc to i64\n", calls++);
        add_call(out, ir_text, line, hides_formats);
    }
    if (calls > 0 && !is_declared)
        buffer_add_text(out, "declare ptr addrspace(1) @__printf_alloc(i32)\n");
}

#include "compile/opencl_printf.h"

#include "base/text.h"

bool opencl_printf_is_called(Bytes source) {
    Bytes previous = {0};
    for (Bytes word; text_next_word(&word, &source); previous = word)
        if (bytes_equal(word, bytes_of_text("printf")) && !bytes_equal(previous, bytes_of_text("int")))
            return true;
    return false;
}

// LLVM 15 looks for a string only behind a constant expression, which opaque pointers made needless. It
// takes the whole string whatever the offset, so an offset that cannot be folded away brings one back.
static void add_with_wrapped_strings(Buffer *out, Bytes call) {
    const uint8_t *end = call.data + call.size;
    const uint8_t *rest = call.data;
    for (const uint8_t *name; (name = memchr(rest, '@', (size_t)(end - rest)));) {
        size_t length = 1;
        while (name + length < end && !strchr(",()", name[length]))
            length++;
        Bytes before = {rest, (size_t)(name - rest)};
        bool is_string = bytes_contain(before, "ptr addrspace(4)") &&
                         !bytes_contain(before, "getelementptr") && rest != call.data;
        buffer_add_bytes(out, before);
        buffer_printf(out, is_string ? "getelementptr (i8, ptr addrspace(4) %.*s, i64 1)" : "%.*s",
                      (int)length, name);
        rest = name + length;
    }
    buffer_add(out, rest, (size_t)(end - rest));
}

void opencl_printf_mend(Buffer *out, Bytes ir_text, unsigned llvm_major) {
    bool is_declared = bytes_contain(ir_text, "@__printf_alloc(");
    unsigned calls = 0;
    for (Bytes line; text_next_line(&line, &ir_text); buffer_add_char(out, '\n')) {
        bool is_call = bytes_start_with(line, " ") && bytes_contain(line, " @printf(ptr ");
        // A use that does nothing, so that the function is linked and still there when LLVM wants it.
        if (is_call)
            buffer_printf(out, "  %%printf.alloc.%u = ptrtoint ptr @__printf_alloc to i64\n", calls++);
        if (is_call && llvm_major == 15)
            add_with_wrapped_strings(out, line);
        else
            buffer_add_bytes(out, line);
    }
    if (calls > 0 && !is_declared)
        buffer_add_text(out, "declare ptr addrspace(1) @__printf_alloc(i32)\n");
}

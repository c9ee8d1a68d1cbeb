#include "ir/address_spaces.h"

#include "base/text.h"

typedef enum {
    STATEMENT_OTHER,
    STATEMENT_VARIABLE,
    STATEMENT_DATA, // a variable with a value

    STATEMENT_KERNEL,
    STATEMENT_ALLOCA,
    STATEMENT_STORE,
    STATEMENT_ATOMIC
} Statement;

#define PRIVATE "addrspace(5)"
#define SPACES "AMDGPU numbers them 0 flat, 1 global, 3 local, 4 constant and 5 private"

static const struct {
    Statement statement;
    const char *space;
    const char *cause, *cure;
} rules[] = {
    {STATEMENT_VARIABLE, PRIVATE, "a global variable is in the private address space", SPACES},
    {STATEMENT_DATA, PRIVATE, "a global variable is in the private address space", SPACES},
    {STATEMENT_DATA, "addrspace(2)", "a variable with a value is in address space 2, which is GDS", SPACES},
    {STATEMENT_KERNEL, PRIVATE, "a kernel's argument points into the private address space", SPACES},

    {STATEMENT_STORE, "addrspace(4)", "a store goes to the constant address space", SPACES},
    {STATEMENT_ATOMIC, "addrspace(4)", "an atomic operation changes the constant address space", SPACES},
};

static Bytes skip(Bytes text, size_t count) {
    return (Bytes){text.data + count, text.size - count};
}

// Takes what comes before the first of the `stops` outside quotes and brackets, and that stop.
static Bytes take_until(Bytes *rest, const char *stops) {
    size_t length = 0;
    bool quoted = false;
    for (size_t depth = 0; length < rest->size; length++) {
        char c = (char)rest->data[length];
        quoted ^= c == '"';
        if (quoted || c == '\0')
            continue;
        if (depth == 0 && strchr(stops, c))
            break;
        depth += strchr("([{<", c) != NULL;
        depth -= depth > 0 && strchr(")]}>", c);
    }
    Bytes taken = {rest->data, length};
    *rest = skip(*rest, length + (length < rest->size));
    return taken;
}

// The address space of a pointer operand, or of an allocation: the last that is named outside brackets.
static bool is_in_space(Bytes operand, const char *space) {
    bool found = false;
    while (operand.size > 0) {
        Bytes word = take_until(&operand, " ");
        if (bytes_start_with(word, "addrspace("))
            found = bytes_start_with(word, space) &&
                    !(word.size > strlen(space) + 1 && word.data[strlen(space) + 1] == '*');
    }
    return found;
}

// Leaves the operands that may name a pointer's space.
static Statement read_statement(Bytes *operands, Bytes line) {
    if (bytes_start_with(line, "@")) {
        const char *const kinds[] = {"global", "constant"};
        for (Bytes rest = line; rest.size > 0;) {
            Bytes word = take_until(&rest, " ");
            *operands = (Bytes){line.data, (size_t)(word.data - line.data)};
            if (bytes_equal(word, bytes_of_text(kinds[0])) || bytes_equal(word, bytes_of_text(kinds[1])))
                return bytes_contain(*operands, " external ") || bytes_contain(rest, " undef") ||
                               bytes_contain(rest, " poison")
                           ? STATEMENT_VARIABLE
                           : STATEMENT_DATA;
        }
        return STATEMENT_OTHER;
    }
    if (bytes_start_with(line, "define ")) {
        if (!bytes_contain(take_until(&line, "@"), " amdgpu_kernel "))
            return STATEMENT_OTHER;
        (void)take_until(&line, "(");
        *operands = take_until(&line, ")");
        return STATEMENT_KERNEL;
    }
    if (!bytes_start_with(line, "  "))
        return STATEMENT_OTHER;
    line = skip(line, 2);
    if (bytes_start_with(line, "%")) {
        (void)take_until(&line, " ");
        (void)take_until(&line, " ");
    }
    *operands = line;
    if (bytes_start_with(line, "alloca "))
        return STATEMENT_ALLOCA;
    bool is_store = bytes_start_with(line, "store ");
    if (!is_store && !bytes_start_with(line, "atomicrmw ") && !bytes_start_with(line, "cmpxchg "))
        return STATEMENT_OTHER;
    *operands = take_until(&line, ",");
    if (is_store)
        *operands = take_until(&line, ",");
    return is_store ? STATEMENT_STORE : STATEMENT_ATOMIC;
}

static bool any_is_in_space(Bytes operands, const char *space) {
    while (operands.size > 0)
        if (is_in_space(take_until(&operands, ","), space))
            return true;
    return false;
}

SpaceMistake address_spaces_find_mistake(Bytes ir_text) {
    for (Bytes line, operands; text_next_line(&line, &ir_text);) {
        Statement statement = read_statement(&operands, line);
        if (statement == STATEMENT_ALLOCA) {
            (void)take_until(&operands, ","); // the type
            if (!any_is_in_space(operands, PRIVATE))
                return (SpaceMistake){line, "an alloca is not in the private address space",
                                      "write 'alloca TYPE, " PRIVATE
                                      "', and addrspacecast it where a flat pointer is needed"};
        }
        for (size_t i = 0; i < COUNT_OF(rules); i++)
            if (rules[i].statement == statement && any_is_in_space(operands, rules[i].space))
                return (SpaceMistake){line, rules[i].cause, rules[i].cure};
    }
    return (SpaceMistake){0};
}

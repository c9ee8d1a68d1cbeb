#include "ir/spirv_instruction.h"

#include "base/text.h"

#include <stdlib.h>

void spirv_add_variable(Rewriter *rewriter, Bytes name, const char *id, Bytes type, Bytes alignment) {
    buffer_printf(rewriter->out, "  %%spirv.private.%s = alloca ", id);
    rewriter_add_span(rewriter, type);
    buffer_printf(rewriter->out, "%.*s, addrspace(5)\n  ", IR_TEXT(alignment));
    rewriter_add_span(rewriter, name);
    buffer_printf(rewriter->out, " = addrspacecast ptr addrspace(5) %%spirv.private.%s to ptr\n", id);
}

// What follows "  NAME = ", or NULL.
static const char *after_result(const char *line, Bytes *name) {
    *name = ir_name(line + strspn(line, " "));
    return text_after((const char *)name->data + name->size, " = ");
}

void spirv_add_allocas(Rewriter *rewriter, size_t first) {
    for (size_t i = first; i < rewriter->lines.count && *rewriter->lines.items[i] != '}'; i++) {
        Bytes name;
        const char *operation = after_result(rewriter->lines.items[i], &name);
        const char *operands = operation ? text_after(operation, "alloca ") : NULL;
        if (!operands)
            continue;
        const char *metadata = ir_find(operands, ", !");
        spirv_add_variable(rewriter, name, arena_printf(&rewriter->arena, "%zu", i),
                           metadata ? ir_span(operands, metadata) : bytes_of_text(operands),
                           bytes_of_text(""));
    }
}

static const char *find_definition(const Rewriter *rewriter, size_t index, Bytes value) {
    char *const *lines = rewriter->lines.items;
    while (index > 0 && !text_starts_with(lines[index], "define "))
        index--;
    for (; index < rewriter->lines.count && *lines[index] != '}'; index++) {
        Bytes name;
        const char *definition = after_result(lines[index], &name);
        if (definition && bytes_equal(name, value))
            return definition;
    }
    return NULL;
}

// The global whose start an operand points to, or nothing. `text` is an operand, or an instruction with one.
static Bytes find_global(const Rewriter *rewriter, size_t index, const char *text) {
    static const char pointer[] = "ptr addrspace(2) ";
    for (unsigned steps = 0; text && steps < 8; steps++) {
        const char *at = strstr(text, pointer);
        if (!at)
            break;
        Bytes value = ir_name(ir_find(at, "@") ? ir_find(at, "@") : ir_find(at, "%"));
        const char *rest = (const char *)value.data + value.size;
        while (text_starts_with(rest, ", i64 0") || text_starts_with(rest, ", i32 0"))
            rest += strlen(", i64 0");
        if (*rest && !text_starts_with(rest, " to ") && !text_starts_with(rest, ", !"))
            break;
        if (bytes_start_with(value, "@"))
            return value;
        text = find_definition(rewriter, index, value);
        if (text && !text_starts_with(text, "getelementptr ") && !text_starts_with(text, "bitcast "))
            break;
    }
    return bytes_of_text("");
}

// The translator reaches each string through an instruction, and opencl_printf_mend needs its name.
static bool add_printf(Rewriter *rewriter, size_t index, const char *arguments, Error *err) {
    rewriter_add_span(rewriter, ir_span(rewriter->lines.items[index], arguments));
    const char *separator = "(";
    for (Bytes argument; ir_next_item(&argument, &arguments); separator = ", ") {
        buffer_add_text(rewriter->out, separator);
        Bytes global =
            find_global(rewriter, index, arena_text_n(&rewriter->arena, argument.data, argument.size));
        if (global.size > 0)
            buffer_printf(rewriter->out, "ptr addrspace(4) noundef %.*s", IR_TEXT(global));
        else if (*separator == '(')
            return error_set(err, "the format of a printf call is not a string literal") ||
                   error_note(err, "give each format a call of its own");
        else
            rewriter_add_span(rewriter, argument);
    }
    rewriter_add(rewriter, arguments);
    return true;
}

static bool is_scoped_atomic(Bytes callee) {
    return bytes_contain(callee, "U7_Atomic") && bytes_contain(callee, "12memory_scope");
}

// The translator writes OpenCL 1.2's atomics as relaxed with work-group scope, yet they hold across the
// device. Returns the scope's digit in such a call, or NULL.
static const char *find_narrow_scope(Bytes callee, const char *arguments) {
    static const char relaxed_in_group[] = ", i32 0, i32 1)";
    if (!is_scoped_atomic(callee))
        return NULL;
    const char *found = strstr(arguments, relaxed_in_group);
    return found ? found + strlen(relaxed_in_group) - strlen("1)") : NULL;
}

static bool add_call(Rewriter *rewriter, size_t index, Bytes callee, Error *err) {
    const char *line = rewriter->lines.items[index];
    const char *arguments = (const char *)callee.data + callee.size;
    const char *scope = find_narrow_scope(callee, arguments);
    if (bytes_equal(callee, bytes_of_text("@printf")))
        return add_printf(rewriter, index, arguments, err);
    if (scope)
        rewriter_add(rewriter,
                     arena_printf(&rewriter->arena, "%.*s2%s", IR_TEXT(ir_span(line, scope)), scope + 1));
    else if (!bytes_start_with(callee, "@llvm.lifetime.")) // these take only an alloca itself
        rewriter_add(rewriter, line);
    return true;
}

// A null pointer must be 0 as an integer. A local one is not, so these casts go by way of a flat pointer.
static bool add_local_integer_cast(Rewriter *rewriter, size_t index, Bytes result, const char *operation) {
    const char *to = ir_find(operation, " to ");
    bool to_integer = to && text_starts_with(operation, "ptrtoint ptr addrspace(3) ");
    if (!to_integer &&
        !(to && text_starts_with(operation, "inttoptr ") && text_starts_with(to, " to ptr addrspace(3)")))
        return false;
    rewriter_add(rewriter,
                 arena_printf(&rewriter->arena,
                              "  %%spirv.flat.%zu = %s%.*s to ptr\n  %.*s = %s ptr %%spirv.flat.%zu%s", index,
                              to_integer ? "addrspacecast" : "inttoptr",
                              IR_TEXT(ir_span(ir_token_end(operation), to)), IR_TEXT(result),
                              to_integer ? "ptrtoint" : "addrspacecast", index, to));
    return true;
}

// The instruction that defines the value after `key` in `operation`, or "".
static const char *operand_definition(const Rewriter *rewriter, size_t index, const char *operation,
                                      const char *key) {
    const char *at = strstr(operation, key);
    const char *definition = at ? find_definition(rewriter, index, ir_name(at + strlen(key))) : NULL;
    return definition ? definition : "";
}

static bool is_work_item_function(Bytes callee) {
    static const char *const queries[] = {"@_Z13get_global_idj",     "@_Z12get_local_idj",
                                          "@_Z12get_group_idj",      "@_Z15get_global_sizej",
                                          "@_Z14get_local_sizej",    "@_Z14get_num_groupsj",
                                          "@_Z17get_global_offsetj", "@_Z23get_enqueued_local_sizej"};
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        if (bytes_equal(callee, bytes_of_text(queries[i])))
            return true;
    return false;
}

// Whether each element N of the vector is the work-item function `callee` of N.
static bool is_whole_query(Rewriter *rewriter, size_t index, const char *vector, Bytes callee) {
    for (int element = 2; element >= 0; element--) {
        const char *call = arena_printf(&rewriter->arena, " i64 %.*s(i32 %d)", IR_TEXT(callee), element);
        if (!text_starts_with(vector, "insertelement ") ||
            !strstr(vector, arena_printf(&rewriter->arena, ", i32 %d", element)) ||
            !strstr(operand_definition(rewriter, index, vector, ", i64 "), call))
            return false;
        vector = operand_definition(rewriter, index, vector, "<3 x i64> ");
    }
    return is_work_item_function(callee);
}

// The translator makes get_global_id(d) and its like an index into a vector of three. That is undefined for
// any other dimension, where OpenCL C promises 0 or 1, so the function is called with the index.
static bool add_work_item_query(Rewriter *rewriter, size_t index, Bytes result, const char *operation) {
    const char *dimension = strstr(operation, ", i");
    if (!text_starts_with(operation, "extractelement <3 x i64> ") || !dimension)
        return false;
    char *after_type;
    unsigned long bits = strtoul(dimension + strlen(", i"), &after_type, 10);
    if (*after_type != ' ')
        return false;
    Bytes value = ir_name(after_type + 1);
    if (value.size == 1 && value.data[0] <= '2')
        return false;
    const char *vector = operand_definition(rewriter, index, operation, "<3 x i64> ");
    Bytes callee = ir_name(ir_find(operand_definition(rewriter, index, vector, ", i64 "), "@_Z"));
    if (!is_whole_query(rewriter, index, vector, callee))
        return false;
    if (bits != 32) {
        const char *name = arena_printf(&rewriter->arena, "%%spirv.dimension.%zu", index);
        rewriter_add(rewriter, arena_printf(&rewriter->arena, "  %s = %s i%lu %.*s to i32", name,
                                            bits > 32 ? "trunc" : "zext", bits, IR_TEXT(value)));
        value = bytes_of_text(name);
    }
    rewriter_add(rewriter, arena_printf(&rewriter->arena, "  %.*s = call i64 %.*s(i32 %.*s)", IR_TEXT(result),
                                        IR_TEXT(callee), IR_TEXT(value)));
    return true;
}

static bool points_into_alloca(const Rewriter *rewriter, size_t index, const char *operand) {
    for (unsigned steps = 0; operand && steps < 8; steps++) {
        const char *definition = find_definition(rewriter, index, ir_name(strchr(operand, '%')));
        if (!definition || text_starts_with(definition, "alloca "))
            return definition != NULL;
        operand = text_starts_with(definition, "getelementptr ")  ? ir_find(definition, ", ptr %")
                  : text_starts_with(definition, "bitcast ptr %") ? definition
                                                                  : NULL;
    }
    return false;
}

// LLVM finds the real address space of every flat access but a volatile one.
static bool add_volatile_private_access(Rewriter *rewriter, size_t index, const char *operation) {
    const char *line = rewriter->lines.items[index];
    if (!text_starts_with(operation, "load volatile ") && !text_starts_with(operation, "store volatile "))
        return false;
    const char *operand = ir_find(operation, ", ptr %");
    if (!points_into_alloca(rewriter, index, operand))
        return false;
    Bytes pointer = ir_name(strchr(operand, '%'));
    rewriter_add(rewriter, arena_printf(&rewriter->arena, "  %%spirv.volatile.%zu = addrspacecast ptr %.*s",
                                        index, IR_TEXT(pointer)));
    buffer_add_text(rewriter->out, " to ptr addrspace(5)\n");
    rewriter_add_span(rewriter, ir_span(line, operand));
    buffer_printf(rewriter->out, ", ptr addrspace(5) %%spirv.volatile.%zu", index);
    rewriter_add(rewriter, (const char *)pointer.data + pointer.size);
    return true;
}

bool spirv_add_instruction(Rewriter *rewriter, size_t index, Error *err) {
    const char *line = rewriter->lines.items[index];
    Bytes result;
    const char *operation = after_result(line, &result);
    Bytes global = ir_name(ir_find(line, "@"));
    if (global.data[global.size] == '(')
        return add_call(rewriter, index, global, err);
    if (operation && text_starts_with(operation, "alloca "))
        return true;
    if (operation && (add_local_integer_cast(rewriter, index, result, operation) ||
                      add_work_item_query(rewriter, index, result, operation)))
        return true;
    if (rewriter->libraries.private_volatiles &&
        add_volatile_private_access(rewriter, index, operation ? operation : line + strspn(line, " ")))
        return true;
    if (is_digit(*line)) // a numbered label
        buffer_add_text(rewriter->out, "spirv.");
    rewriter_add(rewriter, line);
    return true;
}

static bool is_narrow_relaxed_atomic(const char *line) {
    Bytes callee = ir_name(ir_find(line, "@")), order = {0}, scope = {0};
    const char *arguments = (const char *)callee.data + callee.size;
    if (*arguments != '(' || !is_scoped_atomic(callee))
        return false;
    for (Bytes argument; ir_next_item(&argument, &arguments); scope = argument)
        order = scope;
    return order.size > 2 && scope.size > 2 && memcmp(order.data + order.size - 2, " 0", 2) == 0 &&
           memcmp(scope.data + scope.size - 2, " 1", 2) == 0;
}

// By what fills the vector alone, whatever the order of its elements and the type of the index.
static bool indexes_work_item_vector(const Rewriter *rewriter, size_t index) {
    Bytes result, first = {0};
    const char *vector = after_result(rewriter->lines.items[index], &result);
    if (!vector || !text_starts_with(vector, "extractelement <3 x i64> ") || !ir_find(vector, ",") ||
        !ir_find(ir_find(vector, ","), "%"))
        return false;
    for (int element = 0; element < 3; element++) {
        vector = operand_definition(rewriter, index, vector, "<3 x i64> ");
        Bytes callee = ir_name(ir_find(operand_definition(rewriter, index, vector, ", i64 "), "@_Z"));
        first = element == 0 ? callee : first;
        if (!text_starts_with(vector, "insertelement ") || !bytes_equal(callee, first))
            return false;
    }
    return is_work_item_function(first);
}

bool spirv_check_rewritten(const Rewriter *rewriter, Error *err) {
    for (size_t i = 0; i < rewriter->lines.count; i++) {
        const char *line = rewriter->lines.items[i];
        const char *left = *line != ' '                     ? NULL
                           : is_narrow_relaxed_atomic(line) ? "a relaxed atomic of work-group scope"
                           : indexes_work_item_vector(rewriter, i)
                               ? "a work-item function with a variable dimension"
                               : NULL;
        if (left)
            return error_set(err,
                             "it has %s in a form that hsacc does not know, and would compute something else",
                             left) ||
                   error_note(err,
                              "compile its source instead, or try another toolchain's SPIR-V translator");
    }
    return true;
}

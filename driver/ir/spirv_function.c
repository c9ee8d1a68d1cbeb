#include "ir/spirv_function.h"

#include "base/text.h"
#include "ir/spirv_builtin.h"
#include "ir/spirv_instruction.h"

typedef struct {
    size_t index; // of its first line
    const char *head;
    Bytes name;
    const char *parameters; // from the opening bracket on
    bool as_kernel;
} Function;

typedef struct {
    Bytes name;
    Bytes struct_type; // empty unless it is a struct passed by value
    Bytes alignment;   // "align N", or empty
} Parameter;

static Parameter read_parameter(Arena *arena, Bytes item) {
    const char *text = arena_text_n(arena, item.data, item.size);
    Parameter parameter = {ir_name(NULL), ir_name(NULL), ir_name(NULL)};
    for (const char *at = text; *at; at = ir_token_end(at))
        parameter.name = ir_name(at);
    const char *byval = ir_find(text, "byval(");
    const char *close = byval ? ir_find(byval + strlen("byval("), ")") : NULL;
    if (close)
        parameter.struct_type = ir_span(byval + strlen("byval("), close);
    const char *align = ir_find(text, "align ");
    if (align)
        parameter.alignment = ir_span(align, ir_token_end(align + strlen("align ")));
    return parameter;
}

// Returns what follows the list.
static const char *add_parameters(Rewriter *rewriter, const Function *function) {
    const char *rest = function->parameters;
    buffer_add_char(rewriter->out, '(');
    Bytes item;
    for (size_t i = 0; ir_next_item(&item, &rest); i++) {
        Parameter parameter = read_parameter(&rewriter->arena, item);
        buffer_add_text(rewriter->out, i > 0 ? ", " : "");
        if (parameter.struct_type.size == 0) {
            rewriter_add_span(rewriter, item);
        } else if (function->as_kernel) {
            buffer_add_text(rewriter->out, "ptr addrspace(4) byref(");
            rewriter_add_span(rewriter, parameter.struct_type);
            buffer_printf(rewriter->out, ") %.*s %%spirv.given.%zu", IR_TEXT(parameter.alignment), i);
        } else {
            buffer_printf(rewriter->out, "ptr %%spirv.given.%zu", i);
        }
    }
    buffer_add_char(rewriter->out, ')');
    return ir_token_end(rest);
}

static void add_struct_variables(Rewriter *rewriter, const Function *function) {
    Arena *arena = &rewriter->arena;
    const char *rest = function->parameters;
    Bytes item;
    for (size_t i = 0; ir_next_item(&item, &rest); i++) {
        Parameter parameter = read_parameter(arena, item);
        const char *alignment =
            parameter.alignment.size ? arena_printf(arena, ", %.*s", IR_TEXT(parameter.alignment)) : "";
        if (parameter.struct_type.size > 0)
            spirv_add_variable(rewriter, parameter.name, arena_printf(arena, "copy.%zu", i),
                               parameter.struct_type, bytes_of_text(alignment));
    }
}

static void copy_struct(Rewriter *rewriter, const Parameter *parameter, size_t i, bool from_kernel) {
    buffer_printf(rewriter->out,
                  "  call void @llvm.memcpy.p5.p%d.i64(ptr addrspace(5) %%spirv.private.copy.%zu, "
                  "ptr addrspace(%d) %%spirv.given.%zu, i64 ptrtoint (ptr getelementptr (",
                  from_kernel ? SPACE_CONSTANT : SPACE_FLAT, i, from_kernel ? SPACE_CONSTANT : SPACE_FLAT, i);
    rewriter_add_span(rewriter, parameter->struct_type);
    buffer_add_text(rewriter->out, ", ptr null, i32 1) to i64), i1 false)\n");
}

// Returns the index of the first instruction's line.
static size_t add_entry(Rewriter *rewriter, const Function *function) {
    size_t numbered = 0;
    Bytes item;
    for (const char *rest = function->parameters; ir_next_item(&item, &rest);) {
        Bytes name = read_parameter(&rewriter->arena, item).name;
        numbered += name.size > 1 && is_digit(name.data[1]);
    }
    size_t first = function->index + 1;
    if (first < rewriter->lines.count && *rewriter->lines.items[first] != ' ')
        buffer_printf(rewriter->out, "%s\n", rewriter->lines.items[first++]);
    else
        buffer_printf(rewriter->out, "spirv.%zu:\n", numbered);
    add_struct_variables(rewriter, function);
    spirv_add_allocas(rewriter, first);
    const char *rest = function->parameters;
    for (size_t i = 0; ir_next_item(&item, &rest); i++) {
        Parameter parameter = read_parameter(&rewriter->arena, item);
        if (parameter.struct_type.size > 0)
            copy_struct(rewriter, &parameter, i, function->as_kernel);
    }
    return first;
}

// The number of work-items that the kernel requires, or 0.
static uint64_t required_size(Rewriter *rewriter, const char *head) {
    static const char key[] = "!reqd_work_group_size !";
    const char *found = ir_find(head, key);
    if (!found)
        return 0;
    const char *start = arena_printf(&rewriter->arena, "!%.*s = !", IR_TEXT(ir_name(found + strlen(key))));
    for (size_t i = rewriter->lines.count; i-- > 0;) {
        const char *rest = text_after(rewriter->lines.items[i], start);
        uint64_t size = 1;
        for (; rest && strstr(rest, "i32 "); rest = strstr(rest, "i32 ") + 1)
            size *= strtoull(strstr(rest, "i32 ") + strlen("i32 "), NULL, 10);
        if (rest)
            return size;
    }
    return 0;
}

// What clang gives an OpenCL function. Any function may lead to a barrier, so each is convergent.
static void add_attributes(Rewriter *rewriter, const Function *function) {
    Buffer *out = rewriter->out;
    buffer_add_text(out, " convergent norecurse");
    if (rewriter->libraries.flush_denormals)
        buffer_add_text(out, " \"denormal-fp-math-f32\"=\"preserve-sign,preserve-sign\"");
    if (!function->as_kernel)
        return;
    unsigned long long size = required_size(rewriter, function->head);
    buffer_printf(out, " \"amdgpu-flat-work-group-size\"=\"%llu,%llu\"", size ? size : 1, size ? size : 256);
}

static const char *after_any(const char *text, const char *const *words) {
    for (; *words; words++)
        if (text_starts_with(text, *words))
            return text + strlen(*words);
    return text;
}

const char *spirv_add_linkage(Buffer *out, const char *text, const char *visibility) {
    const char *local = after_any(text, (const char *const[]){"internal ", "private ", "appending ", NULL});
    const char *rest =
        after_any(local, (const char *const[]){"linkonce_odr ", "weak_odr ", "weak ", "common ",
                                               "available_externally ", "external ", NULL});
    buffer_add_bytes(out, ir_span(text, rest));
    buffer_add_text(out, local > text || text_starts_with(text, "external ") ? "" : visibility);
    return rest;
}

static void add_head(Rewriter *rewriter, const Function *function, bool is_copy) {
    const char *type = function->head + strlen("define ");
    buffer_add_text(rewriter->out, "define ");
    if (is_copy) {
        buffer_add_text(rewriter->out, "internal ");
        type = ir_find(type, "spir_kernel ");
    } else {
        type = spirv_add_linkage(rewriter->out, type, function->as_kernel ? "protected " : "hidden ");
    }
    if (function->as_kernel)
        buffer_printf(rewriter->out, "amdgpu_kernel void %.*s", IR_TEXT(function->name));
    else
        rewriter_add_span(rewriter, ir_span(type, function->parameters));
    const char *rest = add_parameters(rewriter, function);
    add_attributes(rewriter, function);
    rewriter_add(rewriter,
                 after_any(rest, (const char *const[]){" unnamed_addr", " local_unnamed_addr", NULL}));
    buffer_add_char(rewriter->out, '\n');
}

// Leaves `index` at the function's last line.
static bool add_body(Rewriter *rewriter, size_t *index, const Function *function, Error *err) {
    for (*index = add_entry(rewriter, function); *index < rewriter->lines.count; ++*index) {
        if (!spirv_add_instruction(rewriter, *index, err))
            return error_context(err, "in '%.*s'", (int)function->name.size - 1, function->name.data + 1);
        buffer_add_char(rewriter->out, '\n');
        if (*rewriter->lines.items[*index] == '}')
            break;
    }
    return true;
}

bool spirv_add_function(Rewriter *rewriter, size_t *index, Bytes name, Error *err) {
    const char *head = rewriter->lines.items[*index];
    const char *convention = ir_find(head, "spir_kernel ");
    Function function = {*index, head, name, (const char *)name.data + name.size,
                         convention && convention < (const char *)name.data};
    add_head(rewriter, &function, false);
    if (!add_body(rewriter, index, &function, err))
        return false;
    if (!function.as_kernel || !rewriter_new_name(rewriter, name))
        return true;
    function.as_kernel = false; // a GPU cannot call a kernel
    add_head(rewriter, &function, true);
    return add_body(rewriter, index, &function, err);
}

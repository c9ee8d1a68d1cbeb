#include "ir/spirv_rewrite.h"

#include "base/text.h"
#include "ir/spirv_builtin.h"

// The address space of the pointer type at `type`, by SPIR's numbers.
static unsigned spir_space(const char *type) {
    const char *number = text_after(type, "ptr addrspace(");
    return number && is_digit(*number) ? (unsigned)(*number - '0') : 0;
}

// As in llvm.memcpy.p0.p2.i64.
static const char *intrinsic_name(Arena *arena, const char *name) {
    char *copy = arena_alloc(arena, strlen(name) + 1, 1);
    if (!copy)
        return NULL;
    memcpy(copy, name, strlen(name) + 1);
    for (char *at = copy; (at = strstr(at, ".p")); at += 2)
        if (is_digit(at[2]) && !is_digit(at[3]))
            at[2] = (char)('0' + spirv_amdgpu_space((unsigned)(at[2] - '0')));
    return copy;
}

// SPIR also passes and returns structs through private pointers.
static bool has_private_pointer(const char *header) {
    for (const char *at = header; *at; at = ir_token_end(at))
        if (bytes_equal(ir_name(at), bytes_of_text("ptr")) && spir_space(at) == 0)
            return true;
    return false;
}

static const char *with_suffix(Arena *arena, const char *name, const char *suffix) {
    bool quoted = text_ends_with(name, "\"");
    return arena_printf(arena, "%.*s%s%s", (int)strlen(name) - quoted, name, suffix, quoted ? "\"" : "");
}

static bool is_kernel(const char *line) {
    return text_starts_with(line, "define ") && ir_find(line, "spir_kernel ");
}

static const char *choose_name(Rewriter *rewriter, const char *line, const char *name) {
    Arena *arena = &rewriter->arena;
    if (is_kernel(line))
        return with_suffix(arena, name, ".callable");
    bool declared = text_starts_with(line, "declare ");
    if (!declared && !text_starts_with(line, "define "))
        return NULL;
    if (text_starts_with(name, "@llvm."))
        return intrinsic_name(arena, name);
    const char *builtin =
        declared ? spirv_builtin_name(arena, name, rewriter->libraries.flat_is_default) : NULL;
    if (builtin || text_starts_with(line, "define internal ") || !has_private_pointer(line))
        return builtin;
    return with_suffix(arena, name, SPIRV_ONLY_SUFFIX);
}

static int compare_renamings(const void *left, const void *right) {
    Bytes a = ((const Renaming *)left)->from;
    Bytes b = ((const Renaming *)right)->from;
    return a.size != b.size ? (a.size > b.size) - (a.size < b.size) : memcmp(a.data, b.data, a.size);
}

static Renaming *find_renaming(const Rewriter *rewriter, Bytes name) {
    if (rewriter->renamings.count == 0)
        return NULL;
    return bsearch(&(Renaming){.from = name}, rewriter->renamings.items, rewriter->renamings.count,
                   sizeof(Renaming), compare_renamings);
}

static void note_calls(Rewriter *rewriter) {
    for (size_t i = 0; i < rewriter->lines.count; i++) {
        const char *line = rewriter->lines.items[i];
        Renaming *callee = *line == ' ' ? find_renaming(rewriter, ir_name(ir_find(line, "@"))) : NULL;
        if (callee)
            callee->is_idle = false;
    }
}

bool rewriter_name_functions(Rewriter *rewriter, Error *err) {
    for (size_t i = 0; i < rewriter->lines.count; i++) {
        const char *line = rewriter->lines.items[i];
        Bytes name = ir_name(ir_find(line, "@"));
        if (name.size == 0)
            continue;
        Arena *arena = &rewriter->arena;
        const char *to = choose_name(rewriter, line, arena_text_n(arena, name.data, name.size));
        if (to && !VECTOR_PUSH(&rewriter->renamings, (Renaming){name, to, is_kernel(line)}))
            return error_no_memory(err);
    }
    if (rewriter->renamings.count > 0)
        qsort(rewriter->renamings.items, rewriter->renamings.count, sizeof(Renaming), compare_renamings);
    note_calls(rewriter);
    return true;
}

const char *rewriter_new_name(const Rewriter *rewriter, Bytes name) {
    const Renaming *found = find_renaming(rewriter, name);
    return found && !found->is_idle ? found->to : NULL;
}

// `operands` is " TYPE VALUE to TYPE", or the same in brackets.
static bool casts_flat_to_flat(const char *operands) {
    const char *from = operands + strspn(operands, " (");
    const char *to = ir_find(from, " to ");
    return to && spirv_amdgpu_space(spir_space(from)) == SPACE_FLAT &&
           spirv_amdgpu_space(spir_space(to + strlen(" to "))) == SPACE_FLAT &&
           text_starts_with(from, "ptr ");
}

static bool is_word(Bytes token, const char *word) {
    return bytes_equal(token, bytes_of_text(word));
}

// Returns where the next token starts. `space` is that of the latest pointer type.
static const char *add_token(Rewriter *rewriter, const char *at, unsigned *space) {
    Buffer *out = rewriter->out;
    Bytes token = ir_name(at);
    const char *end = at + token.size;
    const char *name = *at == '@' ? rewriter_new_name(rewriter, token) : NULL;
    if (is_word(token, "ptr"))
        *space = spir_space(at);
    if (name) {
        buffer_add_text(out, name);
    } else if (*at == '%' && is_digit(at[1])) {
        buffer_printf(out, "%%spirv.%.*s", IR_TEXT(ir_span(at + 1, end)));
    } else if (is_word(token, "addrspace") && *end == '(' && is_digit(end[1]) && end[2] == ')') {
        unsigned moved = spirv_amdgpu_space((unsigned)(end[1] - '0'));
        if (moved != SPACE_FLAT)
            buffer_printf(out, "addrspace(%u)", moved);
        return end + strlen("(0)");
    } else if (is_word(token, "addrspacecast") && casts_flat_to_flat(end)) {
        buffer_add_text(out, "bitcast");
    } else if (is_word(token, "null") && *space == SPACE_LOCAL) { // 0 is a valid address in LDS
        buffer_add_text(out, "addrspacecast (ptr null to ptr addrspace(3))");
    } else if (text_starts_with(at, "target(\"spirv.Event\")")) {
        buffer_add_text(out, "ptr");
        return ir_after_bracket(end);
    } else if ((is_word(token, "byval") || is_word(token, "sret")) && *end == '(') {
        return ir_after_bracket(end); // AMDGPU has them only on 32-bit pointers; the callee makes the copy
    } else if (!is_word(token, "spir_func") && !is_word(token, "spir_kernel")) {
        buffer_add_bytes(out, token);
    }
    return end;
}

void rewriter_add(Rewriter *rewriter, const char *text) {
    unsigned space = 0;
    while (*text && *text != ';')
        text = add_token(rewriter, text, &space);
}

void rewriter_add_span(Rewriter *rewriter, Bytes text) {
    rewriter_add(rewriter, arena_text_n(&rewriter->arena, text.data, text.size));
}

void rewriter_free(Rewriter *rewriter) {
    arena_free(&rewriter->arena);
    strlist_free(&rewriter->lines);
    VECTOR_FREE(&rewriter->renamings);
}

// Retargeting a module's top level: its types, variables and declarations.

#include "ir/spirv_retarget.h"

#include "base/text.h"
#include "ir/spirv_builtin.h"
#include "ir/spirv_function.h"
#include "ir/spirv_instruction.h"

typedef struct {
    Rewriter rewriter;
    StrList declared; // overloads for private and generic pointers become one
} Module;

static void add_declaration(Module *module, const char *line, Bytes name) {
    Rewriter *rewriter = &module->rewriter;
    const char *new_name = rewriter_new_name(rewriter, name);
    if (new_name && strlist_contains(&module->declared, new_name))
        return;
    if (new_name)
        strlist_add(&module->declared, new_name);
    if (new_name && spirv_builtin_define(rewriter->out, new_name))
        return;
    rewriter_add(rewriter, line);
    if (!bytes_start_with(name, "@llvm."))
        buffer_add_text(rewriter->out, " convergent");
}

static void add_variable(Rewriter *rewriter, const char *line, const char *definition) {
    buffer_add_bytes(rewriter->out, ir_span(line, definition));
    // opencl_printf_mend looks for strings as clang defines them.
    const char *rest = text_after(definition, "internal ");
    if (rest && ir_find(rest, "constant [") && strstr(rest, " x i8] "))
        buffer_add_text(rewriter->out, "private ");
    else
        rest = spirv_add_linkage(rewriter->out, definition, "protected ");
    rewriter_add(rewriter, rest);
}

// A local pointer has 8 bytes in SPIR-V and 4 on the GPU. The module's sizes, offsets and constants assume 8.
static bool check_local_pointers(const char *line, Error *err) {
    bool is_struct = *line == '%' && ir_find(line, "= type ");
    for (const char *at = line; *at; at = ir_token_end(at)) {
        bool held = text_starts_with(at, is_struct ? "ptr addrspace(3)" : "x ptr addrspace(3)");
        if (held || text_starts_with(at, "ptrtoint (ptr addrspace(3)"))
            return error_set(
                       err, "%s holds a pointer to local memory, which is narrower on the GPU than in SPIR-V",
                       held ? "a struct or array" : "an integer constant") ||
                   error_note(err, "store an index or a generic pointer, or compile the source for the GPU");
    }
    return true;
}

static bool add_line(Module *module, size_t *index, Error *err) {
    Rewriter *rewriter = &module->rewriter;
    const char *line = rewriter->lines.items[*index];
    Bytes name = ir_name(ir_find(line, "@"));
    const char *after_name = (const char *)name.data + name.size;
    if (text_starts_with(line, "define ") && *after_name == '(')
        return spirv_add_function(rewriter, index, name, err);
    if (text_starts_with(line, "declare "))
        add_declaration(module, line, name);
    else if (*line == '@' && text_starts_with(after_name, " = "))
        add_variable(rewriter, line, after_name + strlen(" = "));
    else if (!text_starts_with(line, "target ") && !text_starts_with(line, "source_filename "))
        rewriter_add(rewriter, line);
    buffer_add_char(rewriter->out, '\n');
    return true;
}

static bool add_module(Module *module, Error *err) {
    Rewriter *rewriter = &module->rewriter;
    for (size_t i = 0; i < rewriter->lines.count; i++)
        if (!check_local_pointers(rewriter->lines.items[i], err))
            return false;
    buffer_add_text(
        rewriter->out,
        "target triple = \"amdgcn-amd-amdhsa\"\n"
        "declare void @llvm.memcpy.p5.p0.i64(ptr addrspace(5), ptr, i64, i1 immarg)\n"
        "declare void @llvm.memcpy.p5.p4.i64(ptr addrspace(5), ptr addrspace(4), i64, i1 immarg)\n");
    for (size_t i = 0; i < rewriter->lines.count; i++)
        if (!add_line(module, &i, err))
            return false;
    return true;
}

bool spirv_retarget(Buffer *out, Bytes ir_text, SpirvLibraries libraries, Error *err) {
    Module module = {.rewriter = {.out = out, .libraries = libraries}};
    Rewriter *rewriter = &module.rewriter;
    strlist_split(&rewriter->lines, arena_text_n(&rewriter->arena, ir_text.data, ir_text.size), "\n");
    bool ok = strlist_check(&rewriter->lines, err) && rewriter_name_functions(rewriter, err) &&
              add_module(&module, err) && arena_check(&rewriter->arena, err) &&
              strlist_check(&module.declared, err) && buffer_check(out, err);
    strlist_free(&rewriter->lines);
    strlist_split(&rewriter->lines, ok ? buffer_text(out) : "", "\n");
    ok = ok && strlist_check(&rewriter->lines, err) && spirv_check_rewritten(rewriter, err);
    strlist_free(&module.declared);
    rewriter_free(rewriter);
    return ok;
}

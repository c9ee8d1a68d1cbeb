#include "ir/split/ir_module.h"

#include "base/text.h"
#include "ir/ir_text.h"
#include "ir/split/mentions.h"

static const struct {
    const char *word;
    Linkage linkage;
} linkages[] = {
    {"private ", LINKAGE_PRIVATE},
    {"internal ", LINKAGE_INTERNAL},
    {"linkonce ", LINKAGE_ON_DEMAND},
    {"linkonce_odr ", LINKAGE_ON_DEMAND},
    {"weak ", LINKAGE_WEAK},
    {"weak_odr ", LINKAGE_WEAK},
    {"common ", LINKAGE_WEAK},
    {"appending ", LINKAGE_APPENDING},
    {"external ", LINKAGE_ELSEWHERE},
    {"extern_weak ", LINKAGE_ELSEWHERE},
    {"available_externally ", LINKAGE_ELSEWHERE},
};

static bool take(const char **at, const char *word) {
    const char *after = text_after(*at, word);
    *at = after ? after : *at;
    return after != NULL;
}

static const char *read_head(Entity *entity, const char *start) {
    const char *at = start;
    for (size_t i = 0; i < COUNT_OF(linkages) && at == start; i++)
        if (take(&at, linkages[i].word))
            entity->linkage = linkages[i].linkage;
    (void)take(&at, "dso_local ");
    entity->is_hidden = take(&at, "hidden ");
    (void)take(&at, "protected ");
    entity->head = ir_span(start, at);
    return at;
}

static void read_qualifiers(Entity *entity, const char *at, const char *end) {
    entity->is_handle = bytes_contain(ir_span(at, end), ", section \".amdgpu.kernel.runtime.handle\"");
    while (at < end) {
        const char *space = memchr(at, ' ', (size_t)(end - at));
        entity->has_no_identity |=
            text_starts_with(at, "unnamed_addr ") || text_starts_with(at, "local_unnamed_addr ");
        entity->is_in_lds |= text_starts_with(at, "addrspace(3) ");
        entity->is_set_by_host |= text_starts_with(at, "externally_initialized ");
        entity->is_constant = text_starts_with(at, "constant ") && !entity->is_set_by_host;
        if (text_starts_with(at, "alias ") || text_starts_with(at, "ifunc "))
            entity->kind = ENTITY_ALIAS;
        if (!space || entity->kind == ENTITY_ALIAS || text_starts_with(at, "constant ") ||
            text_starts_with(at, "global "))
            return;
        at = space + 1;
    }
}

// `end` is that of the first line, and moves on to that of a definition's last.
static bool read_function(Entity *entity, const char *line, const char **end) {
    const char *at = line;
    bool is_defined = take(&at, "define ");
    if (!is_defined && !take(&at, "declare "))
        return false;
    const char *body = read_head(entity, at), *name = body;
    while (name < *end && *name != '@') {
        entity->is_kernel |= text_starts_with(name, "amdgpu_kernel ");
        name = ir_token_end(name);
    }
    const char *close = is_defined ? strstr(*end, "\n}") : NULL;
    if (name >= *end || (is_defined && !close))
        return false;
    *end = close ? close + strlen("\n}") : *end;
    entity->kind = ENTITY_FUNCTION;
    entity->name = ir_name(name);
    entity->body = ir_span(body, *end);
    entity->linkage = is_defined ? entity->linkage : LINKAGE_ELSEWHERE;
    // The keyword goes with the head, as a declaration's is never rewritten.
    entity->head = ir_span(line, body);
    return true;
}

static bool read_named(Entity *entity, const char *line, const char *end) {
    const char *name = line;
    bool is_attributes = take(&name, "attributes ");
    if (!*name || !strchr("%@!#", *name))
        return false;
    const char *at = ir_token_end(strchr("!#", *name) ? name + 1 : name);
    entity->name = ir_span(name, at);
    if (at > end || !take(&at, " = "))
        return false;
    entity->kind = is_attributes                  ? ENTITY_ATTRIBUTES
                   : *name == '%'                 ? ENTITY_TYPE
                   : *name == '@'                 ? ENTITY_VARIABLE
                   : name_is_number(entity->name) ? ENTITY_NODE
                                                  : ENTITY_NODE_LIST;
    if (entity->kind == ENTITY_VARIABLE) {
        at = read_head(entity, at);
        read_qualifiers(entity, at, end);
    }
    entity->body = ir_span(at, end);
    return true;
}

static bool read_entities(IrModule *module, const char *text, Error *err) {
    for (const char *line = text, *end; *line; line = end + (*end != '\0')) {
        end = strchrnul(line, '\n');
        if (line == end || strchr(";$", *line) || text_starts_with(line, "source_filename "))
            continue;
        Entity entity = {.kind = ENTITY_SETTING, .body = ir_span(line, end)};
        bool is_assembly = text_starts_with(line, "module asm ");
        module->has_assembly |= is_assembly;
        if (!is_assembly && !text_starts_with(line, "target ") && !read_function(&entity, line, &end) &&
            !read_named(&entity, line, end))
            return error_set(err, "cannot read the IR at '%.*s'", end - line < 60 ? (int)(end - line) : 60,
                             line);
        if (module->entities.count == UINT32_MAX - 1 || !VECTOR_PUSH(&module->entities, entity))
            return error_no_memory(err);
    }
    return true;
}

bool ir_module_read(IrModule *module, const char *text, Error *err) {
    return read_entities(module, text, err) && mentions_find(module, err);
}

void ir_module_free(IrModule *module) {
    VECTOR_FREE(&module->entities);
    VECTOR_FREE(&module->mentions);
}

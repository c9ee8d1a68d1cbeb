#include "ir/split/mentions.h"

#include <stdlib.h>

#include "base/text.h"
#include "ir/ir_text.h"

typedef struct {
    IrModule *module;
    const Entity **by_name;
    bool has_numbered_types;
    bool failed;
} Scan;

static int compare_names(const void *left, const void *right) {
    Bytes a = (*(const Entity *const *)left)->name, b = (*(const Entity *const *)right)->name;
    return a.size != b.size ? (a.size > b.size) - (a.size < b.size)
           : a.size         ? memcmp(a.data, b.data, a.size)
                            : 0;
}

// In what LLVM did not print, a token may run past the entity's end or into the one before.
static void add(Scan *scan, Entity *entity, Mention mention) {
    const Mention *last =
        entity->mention_count > 0 ? &scan->module->mentions.items[scan->module->mentions.count - 1] : NULL;
    if (mention.text.data + mention.text.size > entity->body.data + entity->body.size ||
        (last && mention.text.data < last->text.data + last->text.size))
        return;
    if (VECTOR_PUSH(&scan->module->mentions, mention))
        entity->mention_count++;
    else
        scan->failed = true;
}

static void add_named(Scan *scan, Entity *entity, MentionKind kind, Bytes name) {
    const Entity *key = &(Entity){.name = name};
    const Entity *const *found =
        (const Entity *const *)bsearch((const void *)&key, (const void *)scan->by_name,
                                       scan->module->entities.count, sizeof(const Entity *), compare_names);
    if (found)
        add(scan, entity, (Mention){kind, (uint32_t)(*found - scan->module->entities.items), name});
}

static bool follows(const Entity *entity, const char *at, const char *text) {
    size_t length = strlen(text);
    return (size_t)(at - (const char *)entity->body.data) >= length && memcmp(at - length, text, length) == 0;
}

// Values and unnamed types are numbered alike, so only what stands around one tells them apart.
static bool is_type(const Entity *entity, const char *at, const char *end) {
    static const char *const before_type[] = {
        "(",         " x ",  "{ ",    "alloca ", "load ", "volatile ", "getelementptr ",
        "inbounds ", "nuw ", "nusw ", "phi "};
    static const char *const after_type[] = {
        " %",       " @",     " (", " {", " <{", " }", " undef", " poison", " zeroinitializer",
        " noundef", " inreg", "*"};
    if (entity->kind != ENTITY_FUNCTION || bytes_start_with(entity->head, "declare "))
        return true;
    for (size_t i = 0; i < COUNT_OF(before_type); i++)
        if (follows(entity, at, before_type[i]))
            return true;
    for (size_t i = 0; i < COUNT_OF(after_type); i++)
        if (text_starts_with(end, after_type[i]))
            return true;
    // In a list of types, and not an instruction's last operand.
    return follows(entity, at, ", ") && (*end == ')' || (*end == ',' && !text_starts_with(end, ", !")));
}

static MentionKind kind_of_node_mention(const Entity *entity, const char *at) {
    static const char *const lists[] = {" enums: ", " retainedTypes: ", " imports: ", " macros: "};
    if (!bytes_start_with(entity->body, "distinct !DICompileUnit("))
        return MENTION_USE;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (follows(entity, at, lists[i]))
            return MENTION_UNIT_LIST;
    return follows(entity, at, " globals: ") ? MENTION_UNIT_VARIABLES : MENTION_USE;
}

// These return where the scan goes on.
static const char *read_word(Scan *scan, Entity *entity, const char *at) {
    static const char checksum[] = "checksumkind: CSK_MD5, checksum: ";
    const char *end = ir_token_end(at), *start = at - 1;
    if (!follows(entity, at, " "))
        return end;
    if (text_starts_with(at, checksum)) // of a source file, which any edit changes
        end = ir_token_end(at + strlen(checksum));
    else if (!bytes_equal(ir_span(at, end), bytes_of_text("comdat")))
        return end;
    else if (*end == '(') // "($name)"
        end = ir_token_end(ir_token_end(end[1] == '$' ? end + 2 : end + 1));
    add(scan, entity, (Mention){MENTION_DROPPED, 0, ir_span(start - follows(entity, start, ","), end)});
    return end;
}

static const char *read_node(Scan *scan, Entity *entity, const char *at) {
    static const char place[] = "!srcloc !";
    if (text_starts_with(at, place) && follows(entity, at, " ")) {
        const char *end = ir_token_end(at + strlen(place));
        add(scan, entity, (Mention){MENTION_DROPPED, 0, ir_span(at - 1 - follows(entity, at, ", "), end)});
        return end;
    }
    if (!is_digit(at[1]))
        return at + 1;
    const char *end = ir_token_end(at + 1);
    add_named(scan, entity, kind_of_node_mention(entity, at), ir_span(at, end));
    return end;
}

static const char *read_name(Scan *scan, Entity *entity, const char *at) {
    const char *end = ir_token_end(at);
    Bytes name = ir_span(at, end);
    entity->calls_indirectly |= *at == '%' && *end == '(';
    if (*at == '@')
        add_named(scan, entity,
                  name.data == entity->name.data ? MENTION_SELF
                  : *end == '('                  ? MENTION_CALL
                                                 : MENTION_USE,
                  name);
    else if (!name_is_number(name) || (scan->has_numbered_types && is_type(entity, at, end)))
        add_named(scan, entity, MENTION_USE, name);
    return end;
}

static void scan_entity(Scan *scan, Entity *entity) {
    const char *at = (const char *)entity->body.data, *end = at + entity->body.size;
    entity->first_mention = scan->module->mentions.count;
    while (at < end) {

        if (*at == '@' || *at == '%')
            at = read_name(scan, entity, at);
        else if (*at == '!' || *at == '#')
            at = read_node(scan, entity, at);
        else if (*at == ';')
            at = strchrnul(at, '\n');
        else if (*at == 'c')
            at = read_word(scan, entity, at);
        else
            at = *at == '"' || is_word_char(*at) ? ir_token_end(at) : at + 1;
    }
}

bool mentions_find(IrModule *module, Error *err) {
    size_t count = module->entities.count;
    Scan scan = {module, (const Entity **)calloc(count + 1, sizeof(const Entity *)), false, false};
    if (!scan.by_name)
        return error_no_memory(err);
    for (size_t i = 0; i < count; i++) {
        const Entity *entity = scan.by_name[i] = &module->entities.items[i];
        scan.has_numbered_types |= entity->kind == ENTITY_TYPE && name_is_number(entity->name);
    }
    qsort((void *)scan.by_name, count, sizeof(const Entity *), compare_names);
    for (size_t i = 0; i < count; i++)
        if (module->entities.items[i].kind != ENTITY_SETTING)
            scan_entity(&scan, &module->entities.items[i]);
    free((void *)scan.by_name);
    return !scan.failed || error_no_memory(err);
}

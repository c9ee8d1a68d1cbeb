#include "format/object/metadata_check.h"

#include "base/text.h"

#include <stdlib.h>
#include <yaml.h>

typedef enum { VALUE_TEXT, VALUE_NUMBER, VALUE_SWITCH, VALUE_NUMBERS, VALUE_MAPS } ValueKind;

// A table of these ends in a row of zeros. LLVM passes over other keys.
typedef struct Key {
    const char *name;
    ValueKind kind;
    bool required;
    const char *const *choices; // for a text; NULL allows any
    size_t count;               // of numbers
    const struct Key *keys;     // of each map
    const char *item;           // what each map describes
} Key;

// clang-format off
static const char *const value_kinds[] = {
    "by_value", "global_buffer", "dynamic_shared_pointer", "sampler", "image", "pipe", "queue", "hidden_none",
    "hidden_block_count_x", "hidden_block_count_y", "hidden_block_count_z", "hidden_group_size_x", "hidden_group_size_y",
    "hidden_group_size_z", "hidden_remainder_x", "hidden_remainder_y", "hidden_remainder_z", "hidden_global_offset_x",
    "hidden_global_offset_y", "hidden_global_offset_z", "hidden_grid_dims", "hidden_printf_buffer", "hidden_hostcall_buffer",
    "hidden_heap_v1", "hidden_default_queue", "hidden_completion_action", "hidden_multigrid_sync_arg",
    "hidden_dynamic_lds_size", "hidden_private_base", "hidden_shared_base", "hidden_queue_ptr", NULL};
static const char *const address_spaces[] = {"private", "global", "constant", "local", "generic", "region", NULL};
static const char *const accesses[] = {"read_only", "write_only", "read_write", NULL};
static const char *const languages[] = {"OpenCL C", "OpenCL C++", "HCC", "HIP", "OpenMP", "Assembler", NULL};

#define REQUIRED(key, value) {.name = (key), .kind = (value), .required = true}
#define OPTIONAL(key, value) {.name = (key), .kind = (value)}
static const Key argument_keys[] = {
    REQUIRED(".size", VALUE_NUMBER), REQUIRED(".offset", VALUE_NUMBER),
    {.name = ".value_kind", .required = true, .choices = value_kinds},
    {.name = ".address_space", .choices = address_spaces},
    {.name = ".access", .choices = accesses}, {.name = ".actual_access", .choices = accesses},
    OPTIONAL(".name", VALUE_TEXT), OPTIONAL(".type_name", VALUE_TEXT), OPTIONAL(".pointee_align", VALUE_NUMBER),
    OPTIONAL(".is_const", VALUE_SWITCH), OPTIONAL(".is_restrict", VALUE_SWITCH),
    OPTIONAL(".is_volatile", VALUE_SWITCH), OPTIONAL(".is_pipe", VALUE_SWITCH),
    {0}};
static const Key kernel_keys[] = {
    REQUIRED(".name", VALUE_TEXT), REQUIRED(".symbol", VALUE_TEXT),
    REQUIRED(".kernarg_segment_size", VALUE_NUMBER), REQUIRED(".kernarg_segment_align", VALUE_NUMBER),
    REQUIRED(".group_segment_fixed_size", VALUE_NUMBER), REQUIRED(".private_segment_fixed_size", VALUE_NUMBER),
    REQUIRED(".wavefront_size", VALUE_NUMBER), REQUIRED(".sgpr_count", VALUE_NUMBER), REQUIRED(".vgpr_count", VALUE_NUMBER),
    {.name = ".language", .choices = languages}, {.name = ".language_version", .kind = VALUE_NUMBERS, .count = 2},
    {.name = ".reqd_workgroup_size", .kind = VALUE_NUMBERS, .count = 3},
    {.name = ".workgroup_size_hint", .kind = VALUE_NUMBERS, .count = 3},
    OPTIONAL(".sgpr_spill_count", VALUE_NUMBER), OPTIONAL(".vgpr_spill_count", VALUE_NUMBER),
    OPTIONAL(".uses_dynamic_stack", VALUE_SWITCH),
    {.name = ".args", .kind = VALUE_MAPS, .keys = argument_keys, .item = "an argument"},
    REQUIRED(".max_flat_workgroup_size", VALUE_NUMBER), // last, as not every LLVM insists
    {0}};
static const Key top_keys[] = {
    {.name = "amdhsa.version", .kind = VALUE_NUMBERS, .required = true, .count = 2},
    {.name = "amdhsa.kernels", .kind = VALUE_MAPS, .required = true, .keys = kernel_keys, .item = "a kernel"},
    {0}};
// clang-format on

typedef struct {
    yaml_document_t document;
    unsigned *line;
    Error *err;
} Check;

static const char *text_of(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

static Error *blame(Check *check, const yaml_node_t *node) {
    *check->line = (unsigned)node->start_mark.line + 1;
    return check->err;
}

static bool is_number(const yaml_node_t *node) {
    const char *text = text_of(node);
    char *end = NULL;
    if (text && *text)
        (void)strtoll(text, &end, 0);
    return end && !*end;
}

static bool check_choice(Check *check, const Key *key, const yaml_node_t *value) {
    Suggestion suggestion = {.typed = text_of(value)};
    for (const char *const *choice = key->choices; *choice; choice++) {
        if (text_equal(*choice, suggestion.typed))
            return true;
        suggestion_offer(&suggestion, *choice);
    }
    return error_set(blame(check, value), "'%s' cannot be '%s'", key->name, suggestion.typed) ||
           (suggestion.best && error_note(check->err, "did you mean '%s'?", suggestion.best));
}

static bool check_map(Check *check, const yaml_node_t *map, const Key *keys, const char *what);

static bool check_list(Check *check, const Key *key, const yaml_node_t *list) {
    if (list->type != YAML_SEQUENCE_NODE)
        return error_set(blame(check, list), "'%s' must be a list", key->name);
    const yaml_node_item_t *items = list->data.sequence.items.start;
    size_t count = (size_t)(list->data.sequence.items.top - items);
    bool numbers = count == key->count;
    for (size_t i = 0; i < count; i++) {
        const yaml_node_t *item = yaml_document_get_node(&check->document, items[i]);
        if (key->kind == VALUE_MAPS && !check_map(check, item, key->keys, key->item))
            return false;
        numbers &= is_number(item);
    }
    return key->kind == VALUE_MAPS || numbers ||
           error_set(blame(check, list), "'%s' must be a list of %zu whole numbers", key->name, key->count);
}

static bool check_value(Check *check, const Key *key, const yaml_node_t *value) {
    const char *text = text_of(value);
    switch (key->kind) {
    case VALUE_NUMBER:
        return is_number(value) || error_set(blame(check, value), "'%s' must be a whole number", key->name) ||
               error_note(check->err, "the assembler's symbols and expressions mean nothing in metadata");
    case VALUE_SWITCH:
        return (text && !is_number(value)) ||
               error_set(blame(check, value), "'%s' must be true or false", key->name);
    case VALUE_TEXT:
        return text ? !key->choices || check_choice(check, key, value)
                    : error_set(blame(check, value), "'%s' must be a text", key->name);
    default: return check_list(check, key, value);
    }
}

static bool check_map(Check *check, const yaml_node_t *map, const Key *keys, const char *what) {
    if (map->type != YAML_MAPPING_NODE)
        return error_set(blame(check, map), "%s must have keys and values, such as '%s'", what, keys->name);
    for (const Key *key = keys; key->name; key++) {
        const yaml_node_t *value = NULL;
        Suggestion suggestion = {.typed = key->name};
        for (const yaml_node_pair_t *pair = map->data.mapping.pairs.start; pair < map->data.mapping.pairs.top;
             pair++) {
            const char *name = text_of(yaml_document_get_node(&check->document, pair->key));
            const Key *known = keys;
            while (name && known->name && !text_equal(known->name, name))
                known++;
            if (name && known == key)
                value = yaml_document_get_node(&check->document, pair->value);
            else if (name && !known->name)
                suggestion_offer(&suggestion, name);
        }
        if (value && !check_value(check, key, value))
            return false;
        if (!value && key->required)
            return error_set(blame(check, map), "%s lacks the key '%s'", what, key->name) ||
                   (suggestion.best &&
                    error_note(check->err, "is '%s' a misspelling of it?", suggestion.best));
    }
    return true;
}

bool metadata_check_yaml(unsigned *line, Bytes text, Error *err) {
    yaml_parser_t parser;
    Check check = {.line = line, .err = err};
    *line = 1;
    if (text.size == 0)
        return error_set(err, "it is empty");
    if (!yaml_parser_initialize(&parser))
        return error_no_memory(err);
    yaml_parser_set_input_string(&parser, text.data, text.size);
    bool ok = yaml_parser_load(&parser, &check.document);
    if (ok) {
        const yaml_node_t *top = yaml_document_get_root_node(&check.document);
        ok = top ? check_map(&check, top, top_keys, "it") : error_set(err, "it is empty");
        yaml_document_delete(&check.document);
    } else {
        *line = (unsigned)parser.problem_mark.line + 1;
        (void)error_set(err, "it is not YAML: %s", parser.problem ? parser.problem : "out of memory");
    }
    yaml_parser_delete(&parser);
    return ok;
}

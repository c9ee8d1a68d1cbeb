#include "ir/split/piece_text.h"

#include <stdlib.h>

#include "ir/ir_text.h"

typedef VECTOR(uint32_t) Queue;

// Entities are written, and numbered, in the order in which the roots lead to them.
typedef struct {
    const Partition *partition;
    const IrModule *module;
    uint32_t piece;
    uint32_t *numbers; // for each entity, from 1; 0 until it is named
    Queue types, code, nodes;
    bool code_is_complete;
    Buffer *out;
} Writer;

static const Entity *entity_at(const Writer *writer, uint32_t index) {
    return &writer->module->entities.items[index];
}

static uint32_t number_of(Writer *writer, uint32_t index) {
    EntityKind kind = entity_at(writer, index)->kind;
    Queue *queue = kind == ENTITY_TYPE   ? &writer->types
                   : kind == ENTITY_NODE ? &writer->nodes
                                         : &writer->code;
    if (writer->numbers[index] == 0) {
        writer->out->failed |= !VECTOR_PUSH(queue, index);
        writer->numbers[index] = (uint32_t)queue->count;
    }
    return writer->numbers[index];
}

static bool is_whole(const Writer *writer) {
    return writer->partition->pieces.count == 1;
}

// Whether a variable is one for all pieces, and not a constant of which each may have a copy.
static bool is_shared(const Writer *writer, uint32_t index) {
    const Entity *entity = entity_at(writer, index);
    bool is_copied =
        entity->is_constant && (entity->linkage == LINKAGE_PRIVATE ||
                                (entity->linkage == LINKAGE_INTERNAL && entity->has_no_identity));
    return entity->kind == ENTITY_VARIABLE && !entity->is_in_lds && entity->linkage != LINKAGE_ELSEWHERE &&
           (!is_copied || writer->partition->placements[index].home != NO_PIECE);
}

static void write_symbol_name(Writer *writer, uint32_t index) {
    const Entity *entity = entity_at(writer, index);
    uint32_t number = number_of(writer, index);
    bool is_linked = is_shared(writer, index) || writer->partition->placements[index].home != NO_PIECE;
    if (is_linked && name_is_number(entity->name))
        buffer_printf(writer->out, "@.shared.%.*s", (int)entity->name.size - 1, entity->name.data + 1);
    else if (!is_linked && (entity->linkage == LINKAGE_PRIVATE || name_is_number(entity->name)))
        buffer_printf(writer->out, "@.own.%u", number);
    else
        buffer_add_bytes(writer->out, entity->name);
}

static void write_name(Writer *writer, uint32_t index) {
    const Entity *entity = entity_at(writer, index);
    if (entity_is_symbol(entity) && writer->code_is_complete && writer->numbers[index] == 0) {
        buffer_add_text(writer->out, "undef"); // metadata keeps nothing alive
    } else if (entity_is_symbol(entity)) {
        write_symbol_name(writer, index);
    } else {
        buffer_printf(writer->out, "%c%s%u", entity->name.data[0], entity->kind == ENTITY_TYPE ? "type." : "",
                      number_of(writer, index));
    }
}

static bool holds_the_rest(const Writer *writer) {
    return writer->piece + 1 == writer->partition->pieces.count;
}

static bool describes_variable_here(const Writer *writer, uint32_t node) {
    uint32_t variable = writer->partition->placements[node].described;
    if (variable == NO_ENTITY)
        return holds_the_rest(writer);
    uint32_t home = writer->partition->placements[variable].home;
    return writer->numbers[variable] != 0 && (home == NO_PIECE || home == writer->piece);
}

static bool repeats_earlier(const Mention *mentions, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (mentions[i].target == mentions[index].target)
            return true;
    return false;
}

// Each library that was linked has added to some named lists, though it may serve only other pieces.
static void write_named_list(Writer *writer, const Entity *list) {
    const Mention *members = entity_mentions(writer->module, list);
    buffer_printf(writer->out, "%.*s = !{", IR_TEXT(list->name));
    for (size_t i = 0; i < list->mention_count; i++) {
        if (members[i].kind != MENTION_DROPPED && !repeats_earlier(members, i)) {
            buffer_add_text(writer->out, i > 0 ? ", " : "");
            write_name(writer, members[i].target);
        }
    }
    buffer_add_text(writer->out, "}\n");
}

// By their variables' numbers, and last the constants that have none.
static int compare_descriptions(const void *left, const void *right, void *context) {
    const Writer *writer = context;
    uint32_t nodes[] = {*(const uint32_t *)left, *(const uint32_t *)right};
    uint64_t ranks[2];
    for (size_t i = 0; i < 2; i++) {
        uint32_t variable = writer->partition->placements[nodes[i]].described;
        ranks[i] =
            (uint64_t)(variable == NO_ENTITY ? UINT32_MAX : writer->numbers[variable]) << 32 | nodes[i];
    }
    return (ranks[0] > ranks[1]) - (ranks[0] < ranks[1]);
}

static void write_unit_variables(Writer *writer, const Entity *list) {
    Queue kept = {0};
    for (size_t i = 0; i < list->mention_count; i++) {
        const Mention *node = &entity_mentions(writer->module, list)[i];
        if (node->kind != MENTION_DROPPED && describes_variable_here(writer, node->target))
            writer->out->failed |= !VECTOR_PUSH(&kept, node->target);
    }
    if (kept.count > 1)
        qsort_r(kept.items, kept.count, sizeof *kept.items, compare_descriptions, writer);
    buffer_add_text(writer->out, "!{");
    for (size_t i = 0; i < kept.count; i++) {
        buffer_add_text(writer->out, i > 0 ? ", " : "");
        write_name(writer, kept.items[i]);
    }
    buffer_add_char(writer->out, '}');
    VECTOR_FREE(&kept);
}

static void write_mention(Writer *writer, const Mention *mention) {
    if (mention->kind == MENTION_UNIT_VARIABLES)
        write_unit_variables(writer, entity_at(writer, mention->target));
    else if (mention->kind == MENTION_UNIT_LIST && !holds_the_rest(writer))
        buffer_add_text(writer->out, "!{}");
    else if (mention->kind != MENTION_DROPPED)
        write_name(writer, mention->target);
}

static void write_body(Writer *writer, const Entity *entity, bool is_in_comdat) {
    const uint8_t *at = entity->body.data;
    for (size_t i = 0; i < entity->mention_count; i++) {
        const Mention *mention = &entity_mentions(writer->module, entity)[i];
        buffer_add(writer->out, at, (size_t)(mention->text.data - at));
        at = mention->text.data + mention->text.size;
        // A variable's attributes must come last.
        bool is_last = is_in_comdat && mention->text.data[0] == '#';
        buffer_add_text(writer->out, is_last ? ", comdat " : "");
        is_in_comdat &= !is_last;
        write_mention(writer, mention);
    }
    buffer_add(writer->out, at, (size_t)(entity->body.data + entity->body.size - at));
    buffer_add_text(writer->out, is_in_comdat ? ", comdat\n" : "\n");
}

// The linkage and visibility that a symbol has in this piece; NULL for those that it had.
static const char *choose_head(const Writer *writer, uint32_t index) {
    const Entity *entity = entity_at(writer, index);
    uint32_t home = writer->partition->placements[index].home;
    bool is_local = entity->linkage == LINKAGE_INTERNAL || entity->linkage == LINKAGE_PRIVATE;
    bool is_hidden = is_local || entity->is_hidden;
    if (entity->linkage == LINKAGE_ELSEWHERE || entity->is_handle)
        return NULL;
    if (home == writer->piece)
        return is_local                               ? "hidden "
               : entity->linkage != LINKAGE_ON_DEMAND ? NULL
               : is_hidden                            ? "weak_odr hidden "
                                                      : "weak_odr protected ";
    if (entity->kind != ENTITY_VARIABLE)
        return entity->is_kernel ? NULL : "internal ";
    if (home != NO_PIECE)
        return is_hidden                                  ? "available_externally hidden "
               : bytes_contain(entity->head, "protected") ? "available_externally protected "
                                                          : "available_externally ";
    return is_local && is_shared(writer, index) && !is_whole(writer) ? "linkonce_odr hidden " : NULL;
}

static void write_symbol(Writer *writer, uint32_t index) {
    const Entity *entity = entity_at(writer, index);
    const char *head = choose_head(writer, index);
    bool is_in_comdat = is_shared(writer, index) && writer->partition->placements[index].home == NO_PIECE &&
                        !is_whole(writer);
    if (is_in_comdat) {
        size_t start = writer->out->size;
        write_name(writer, index);
        if (!writer->out->failed)
            writer->out->data[start] = '$';
        buffer_add_text(writer->out, " = comdat any\n");
    }
    if (entity->kind != ENTITY_FUNCTION) {
        write_name(writer, index);
        buffer_add_text(writer->out, " = ");
    }
    if (head)
        buffer_printf(writer->out, "%s%s", entity->kind == ENTITY_FUNCTION ? "define " : "", head);
    else
        buffer_add_bytes(writer->out, entity->head);
    write_body(writer, entity, is_in_comdat);
}

static void write_queue(Writer *writer, const Queue *queue) {
    for (size_t i = 0; i < queue->count; i++) { // which grows meanwhile
        uint32_t index = queue->items[i];
        const Entity *entity = entity_at(writer, index);
        if (entity_is_symbol(entity)) {
            write_symbol(writer, index);
            continue;
        }
        buffer_add_text(writer->out, entity->kind == ENTITY_ATTRIBUTES ? "attributes " : "");
        write_name(writer, index);
        buffer_add_text(writer->out, " = ");
        write_body(writer, entity, false);
    }
}

static bool keeps_convention(const Writer *writer, uint32_t index) {
    const Entity *entity = entity_at(writer, index);
    if (entity->kind != ENTITY_FUNCTION || entity->is_kernel || entity->linkage > LINKAGE_WEAK ||
        !writer->partition->rules.exports_unused)
        return false;
    for (size_t i = 0; i < entity->mention_count; i++) {
        const Entity *named = entity_at(writer, entity_mentions(writer->module, entity)[i].target);
        if (named->kind == ENTITY_ATTRIBUTES) // the first are its own
            return bytes_contain(named->body, " noinline ");
    }
    return false;
}

// LLVM lets an internal function overwrite the registers that others must save, which inline assembly can
// see. So a function that is neither internal nor inlined in the whole module is marked as used.
static void write_keep_list(Writer *writer) {
    size_t count = 0;
    for (size_t i = 0; i < writer->code.count; i++)
        count += keeps_convention(writer, writer->code.items[i]);
    if (count == 0)
        return;
    buffer_printf(writer->out, KEEP_LIST " = appending addrspace(1) global [%zu x ptr] [", count);
    for (size_t i = 0; i < writer->code.count; i++) {
        if (keeps_convention(writer, writer->code.items[i])) {
            buffer_add_text(writer->out, "ptr ");
            write_name(writer, writer->code.items[i]);
            buffer_add_text(writer->out, --count > 0 ? ", " : "], section \"llvm.metadata\"\n");
        }
    }
}

static void write_common(Writer *writer, EntityKind kind) {
    bool is_tied = writer->partition->pieces.items[writer->piece].kind == PIECE_TIED;
    for (size_t i = 0; i < writer->partition->common.count; i++) {
        const Entity *entity = entity_at(writer, writer->partition->common.items[i]);
        if (entity->kind != kind || (!is_tied && entity_is_named(entity, "!llvm.printf.fmts")))
            continue;
        if (kind == ENTITY_SETTING)
            buffer_printf(writer->out, "%.*s\n", IR_TEXT(entity->body));
        else
            write_named_list(writer, entity);
    }
}

void piece_text_write(Buffer *out, const Partition *partition, size_t piece) {
    Buffer rest = {0};
    Writer writer = {.partition = partition,
                     .module = partition->module,
                     .piece = (uint32_t)piece,
                     .numbers = calloc(partition->module->entities.count + 1, sizeof(uint32_t)),
                     .out = &rest};
    if (!writer.numbers) {
        out->failed = true;
        return;
    }
    for (size_t i = 0; i < partition->pieces.items[piece].roots.count; i++)
        (void)number_of(&writer, partition->pieces.items[piece].roots.items[i]);
    write_queue(&writer, &writer.code);
    write_keep_list(&writer);
    writer.code_is_complete = true;
    write_common(&writer, ENTITY_NODE_LIST);
    write_queue(&writer, &writer.nodes);

    // The parser needs the layout and the types' sizes first.
    writer.out = out;
    write_common(&writer, ENTITY_SETTING);
    write_queue(&writer, &writer.types);
    buffer_add_bytes(out, buffer_bytes(&rest));
    out->failed |= rest.failed;
    buffer_free(&rest);
    VECTOR_FREE(&writer.nodes);
    VECTOR_FREE(&writer.code);
    VECTOR_FREE(&writer.types);
    free(writer.numbers);
}

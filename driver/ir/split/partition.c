#include "ir/split/partition.h"

#include <stdlib.h>

typedef struct {
    bool is_named, is_pinned, is_tied;
    uint32_t last_walk;
} Mark;

typedef struct {
    Partition *partition;
    const IrModule *module;
    Mark *marks;
    uint32_t *reached; // by the last walk
    size_t reached_count;
    uint32_t walks;
} Parting;

static const Entity *target_of(const IrModule *module, const Mention *mention) {
    const Entity *target = &module->entities.items[mention->target];
    return mention->kind == MENTION_USE || mention->kind == MENTION_CALL ? target : NULL;
}

static bool is_tie(const Entity *from, const Mention *mention, const Entity *to) {
    if (to->kind != ENTITY_FUNCTION && to->kind != ENTITY_ALIAS)
        return false;
    return to->is_kernel || (mention->kind != MENTION_CALL && from->kind != ENTITY_ALIAS) ||
           entity_is_named(to, "@printf") || entity_is_named(to, "@__printf_alloc");
}

static void mark_mentions(Parting *parting, uint32_t index) {
    const Entity *entity = &parting->module->entities.items[index];
    parting->marks[index].is_tied |= entity->calls_indirectly || entity->is_handle;
    for (size_t i = 0; i < entity->mention_count; i++) {
        const Mention *mention = &entity_mentions(parting->module, entity)[i];
        const Entity *target = target_of(parting->module, mention);
        if (!target)
            continue;
        parting->marks[mention->target].is_named = true;
        parting->marks[mention->target].is_pinned |=
            entity->linkage == LINKAGE_APPENDING && !target->is_in_lds;
        parting->marks[index].is_tied |= is_tie(entity, mention, target);
        if (entity->kind == ENTITY_VARIABLE && target->kind == ENTITY_NODE)
            parting->partition->placements[mention->target].described = index;
        // Each piece would need the very definition that such an alias stands for.
        parting->partition->rules.stays_whole |=
            entity->kind == ENTITY_ALIAS && (target->kind == ENTITY_VARIABLE || target->is_kernel);
    }
}

static bool is_root(const Parting *parting, uint32_t index) {
    const Entity *entity = &parting->module->entities.items[index];
    const Mark *mark = &parting->marks[index];
    if (!entity_is_symbol(entity) || entity->linkage == LINKAGE_ELSEWHERE || entity->is_in_lds ||
        entity_is_named(entity, KEEP_LIST))
        return false;
    if (mark->is_pinned || entity->linkage == LINKAGE_APPENDING)
        return true;
    bool is_exported = parting->partition->rules.exports_unused && !entity->is_hidden;
    return entity->linkage < LINKAGE_ON_DEMAND &&
           (entity->is_kernel || entity->is_set_by_host || is_exported ||
            (entity->kind == ENTITY_VARIABLE && mark->is_named));
}

static void reach(Parting *parting, uint32_t index) {
    if (parting->marks[index].last_walk != parting->walks)
        parting->reached[parting->reached_count++] = index;
    parting->marks[index].last_walk = parting->walks;
}

// Lists the symbols that the roots lead to.
static void walk(Parting *parting, const uint32_t *roots, size_t count) {
    parting->walks++;
    parting->reached_count = 0;
    for (size_t i = 0; i < count; i++)
        reach(parting, roots[i]);
    for (size_t i = 0; i < parting->reached_count; i++) {
        const Entity *entity = &parting->module->entities.items[parting->reached[i]];
        for (size_t k = 0; k < entity->mention_count; k++) {
            const Mention *mention = &entity_mentions(parting->module, entity)[k];
            const Entity *target = target_of(parting->module, mention);
            if (target && entity_is_symbol(target))
                reach(parting, mention->target);
        }
    }
}

static bool must_be_tied(Parting *parting, uint32_t root) {
    const Entity *entity = &parting->module->entities.items[root];
    if (parting->partition->rules.stays_whole || (entity->kind != ENTITY_VARIABLE && !entity->is_kernel))
        return true;
    walk(parting, &root, 1);
    for (size_t i = 0; i < parting->reached_count; i++)
        if (parting->marks[parting->reached[i]].is_tied)
            return true;
    return false;
}

static int compare_by_name(const void *left, const void *right, void *entities) {
    Bytes a = ((const Entity *)entities)[*(const uint32_t *)left].name,
          b = ((const Entity *)entities)[*(const uint32_t *)right].name;
    int order = memcmp(a.data, b.data, a.size < b.size ? a.size : b.size);
    return order != 0 ? order : (a.size > b.size) - (a.size < b.size);
}

static void sort_roots(const Parting *parting, Piece *piece) {
    if (piece->roots.count > 1)
        qsort_r(piece->roots.items, piece->roots.count, sizeof(uint32_t), compare_by_name,
                parting->module->entities.items);
}

// Takes the piece over, and leaves it empty.
static bool add_piece(Parting *parting, Piece *piece) {
    Partition *partition = parting->partition;
    sort_roots(parting, piece);
    walk(parting, piece->roots.items, piece->roots.count);
    for (size_t i = 0; i < parting->reached_count; i++)
        piece->weight += parting->module->entities.items[parting->reached[i]].body.size;
    for (size_t i = 0; i < piece->roots.count; i++) {
        partition->placements[piece->roots.items[i]].home = (uint32_t)partition->pieces.count;
        piece->kernel_count += parting->module->entities.items[piece->roots.items[i]].is_kernel;
    }
    bool ok = VECTOR_PUSH(&partition->pieces, *piece);
    if (!ok)
        VECTOR_FREE(&piece->roots);
    *piece = (Piece){0};
    return ok;
}

// Sorts the roots into three groups. The kernels that stay `loose` may yet be named by tied code.
static bool list_roots(Parting *parting, Piece *loose, Piece *tied, Piece *data) {
    for (uint32_t i = 0; i < parting->module->entities.count; i++) {
        if (!is_root(parting, i))
            continue;
        Piece *group = must_be_tied(parting, i)                       ? tied
                       : parting->module->entities.items[i].is_kernel ? loose
                                                                      : data;
        if (!VECTOR_PUSH(&group->roots, i))
            return false;
    }
    return true;
}

static bool add_pieces(Parting *parting, Piece *loose, Piece *tied, Piece *data) {
    sort_roots(parting, loose);
    walk(parting, tied->roots.items, tied->roots.count);
    size_t alone = 0;
    for (size_t i = 0; i < loose->roots.count; i++) {
        uint32_t kernel = loose->roots.items[i];
        if (parting->marks[kernel].last_walk != parting->walks)
            loose->roots.items[alone++] = kernel;
        else if (!VECTOR_PUSH(&tied->roots, kernel))
            return false;
    }
    for (size_t i = 0; i < alone; i++) {
        Piece piece = {.kind = PIECE_KERNEL};
        if (!VECTOR_PUSH(&piece.roots, loose->roots.items[i]) || !add_piece(parting, &piece))
            return false;
    }
    bool has_debug_units = false;
    for (size_t i = 0; i < parting->partition->common.count; i++)
        has_debug_units |= entity_is_named(
            &parting->module->entities.items[parting->partition->common.items[i]], "!llvm.dbg.cu");
    if (parting->partition->rules.stays_whole)
        return add_piece(parting, tied);
    return (tied->roots.count == 0 || add_piece(parting, tied)) &&
           ((data->roots.count == 0 && !has_debug_units && parting->partition->pieces.count > 0) ||
            add_piece(parting, data));
}

static bool mark_entities(Parting *parting) {
    const IrModule *module = parting->module;
    for (size_t i = 0; i < module->entities.count; i++)
        parting->partition->placements[i] = (Placement){NO_PIECE, NO_ENTITY};
    for (uint32_t i = 0; i < module->entities.count; i++) {
        const Entity *entity = &module->entities.items[i];
        if (entity_is_symbol(entity))
            mark_mentions(parting, i);
        else if ((entity->kind == ENTITY_SETTING || entity->kind == ENTITY_NODE_LIST) &&
                 !VECTOR_PUSH(&parting->partition->common, i))
            return false;
    }
    return true;
}

bool partition_make(Partition *partition, const IrModule *module, PartitionRules rules, Error *err) {
    size_t count = module->entities.count + 1;
    partition->module = module;
    partition->placements = calloc(count, sizeof(Placement));
    partition->rules = rules;
    partition->rules.stays_whole |= module->has_assembly;
    Parting parting = {partition, module, calloc(count, sizeof(Mark)), calloc(count, sizeof(uint32_t)), 0, 0};
    Piece loose = {0}, tied = {.kind = PIECE_TIED}, data = {.kind = PIECE_DATA};
    bool ok = partition->placements && parting.marks && parting.reached && mark_entities(&parting) &&
              list_roots(&parting, &loose, &tied, &data) && add_pieces(&parting, &loose, &tied, &data);
    VECTOR_FREE(&data.roots);
    VECTOR_FREE(&tied.roots);
    VECTOR_FREE(&loose.roots);
    free(parting.reached);
    free(parting.marks);
    return ok || error_no_memory(err);
}

void partition_free(Partition *partition) {
    for (size_t i = 0; i < partition->pieces.count; i++)
        VECTOR_FREE(&partition->pieces.items[i].roots);
    VECTOR_FREE(&partition->pieces);
    VECTOR_FREE(&partition->common);
    free(partition->placements);
}

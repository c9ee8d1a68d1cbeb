// A module as LLVM prints it, taken apart into its top-level entities and what each of them names.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/vector.h"

typedef enum {
    ENTITY_SETTING, // the target, or module-level assembly
    ENTITY_TYPE,
    ENTITY_VARIABLE,
    ENTITY_FUNCTION,
    ENTITY_ALIAS,
    ENTITY_ATTRIBUTES,
    ENTITY_NODE,
    ENTITY_NODE_LIST, // named metadata
} EntityKind;

typedef enum {
    LINKAGE_STRONG,
    LINKAGE_WEAK,
    LINKAGE_APPENDING,
    LINKAGE_ON_DEMAND, // dropped when nothing uses it, like those that follow
    LINKAGE_INTERNAL,
    LINKAGE_PRIVATE,
    LINKAGE_ELSEWHERE, // declared, or only available for inlining
} Linkage;

typedef enum {
    MENTION_USE,
    MENTION_CALL,
    MENTION_SELF,      // a function's name in its own header
    MENTION_DROPPED,   // a comdat, a checksum or a place in the source; it has no target
    MENTION_UNIT_LIST, // what a compile unit describes although no code needs it
    MENTION_UNIT_VARIABLES,
} MentionKind;

typedef struct {
    MentionKind kind;
    uint32_t target;
    Bytes text;
} Mention;

typedef struct {
    EntityKind kind;
    Bytes name; // with its sigil
    Bytes head; // of a symbol: its linkage and visibility, each with a space after it
    Bytes body; // all that follows the name and the head; for a function, from its calling convention on
    Linkage linkage;
    bool is_hidden, is_kernel, calls_indirectly;
    // Of a variable. A handle is how the runtime finds a kernel that another enqueues.
    bool is_constant, is_set_by_host, has_no_identity, is_in_lds, is_handle;
    size_t first_mention, mention_count;
} Entity;

typedef struct {
    VECTOR(Entity) entities;
    VECTOR(Mention) mentions;
    bool has_assembly;
} IrModule;

// Fills a zeroed module, which borrows the text and is freed after a failure too. Any text is safe to pass.
bool ir_module_read(IrModule *module, const char *text, Error *err);
void ir_module_free(IrModule *module);

static inline const Mention *entity_mentions(const IrModule *module, const Entity *entity) {
    return entity->mention_count > 0 ? module->mentions.items + entity->first_mention : NULL;
}

static inline bool entity_is_symbol(const Entity *entity) {
    return entity->kind == ENTITY_VARIABLE || entity->kind == ENTITY_FUNCTION || entity->kind == ENTITY_ALIAS;
}

static inline bool entity_is_named(const Entity *entity, const char *name) {
    return bytes_equal(entity->name, bytes_of_text(name));
}

// LLVM numbers what has no name.
static inline bool name_is_number(Bytes name) {
    return name.size > 1 && name.data[1] >= '0' && name.data[1] <= '9';
}

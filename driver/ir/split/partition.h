// Parting a closed module into pieces that can be compiled apart and then linked.
//
// A piece has its own copy of each function that it calls. A variable that the host or the loader may ask for
// is defined in one piece. Any other is defined in each piece that uses it, and the linker keeps one.
#pragma once

#include "ir/split/ir_module.h"

typedef enum {
    PIECE_KERNEL,
    // All that takes a function's address, calls through one, names a kernel or adds to printf's table. LLVM
    // sizes an indirect call by the functions in the same module, and a code object has one such table.
    PIECE_TIED,
    PIECE_DATA, // the other variables, and the debug information that belongs to no code
} PieceKind;

typedef struct {
    PieceKind kind;
    VECTOR(uint32_t) roots; // the entities that it exports, by name
    size_t kernel_count;
    size_t weight; // about the size of its text
} Piece;

typedef struct {
    bool exports_unused; // visible functions and variables stay although nothing names them
    bool stays_whole;
} PartitionRules;

// It is in no piece. Its members are exported instead.
#define KEEP_LIST "@llvm.compiler.used"

enum { NO_PIECE = UINT32_MAX, NO_ENTITY = UINT32_MAX };

typedef struct {
    uint32_t home;      // the piece that exports it
    uint32_t described; // of a node: the variable that it is attached to
} Placement;

typedef struct {
    const IrModule *module;
    PartitionRules rules;
    VECTOR(Piece) pieces;    // in an order that does not depend on the module's
    Placement *placements;   // for each entity
    VECTOR(uint32_t) common; // the settings and the named metadata
} Partition;

// Fills a zeroed partition, which borrows the module and is freed after a failure too.
bool partition_make(Partition *partition, const IrModule *module, PartitionRules rules, Error *err);
void partition_free(Partition *partition);

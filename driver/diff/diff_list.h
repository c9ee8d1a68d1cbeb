// The ways in which two files differ, as a list that any comparison can add to.
#pragma once

#include "base/arena.h"
#include "base/strlist.h"
#include "base/vector.h"

// Arrays of two hold A's side, then B's.
enum { DIFF_A, DIFF_B, DIFF_SIDES };

// The most telling first: an earlier cause often explains the later ones.
typedef enum {
    DIFF_CONTAINER,
    DIFF_ENTRIES,
    DIFF_COMPILER,
    DIFF_TOOLCHAIN,
    DIFF_VERSION,
    DIFF_TARGET,
    DIFF_FLAGS,
    DIFF_SOURCES,
    DIFF_KERNELS,
    DIFF_ARGUMENTS,
    DIFF_RESOURCES,
    DIFF_MODES,
    DIFF_INSTRUCTIONS,
    DIFF_SECTIONS,
    DIFF_BYTES,
} DiffCause;

typedef struct {
    const char *text[DIFF_SIDES]; // NULL on the side that lacks the instruction
    uint64_t offset[DIFF_SIDES];  // in the function
} DiffLine;

typedef struct {
    size_t total[DIFF_SIDES];
    bool counted;                 // false when too much differs to align it all
    size_t unmatched[DIFF_SIDES]; // when counted: instructions with no counterpart on the other side
    const DiffLine *excerpt;
    size_t excerpt_count;
} InstructionDiff;

// Everything pointed to is static or lives in the list's arena. A text that does not apply is NULL.
typedef struct {
    DiffCause cause;
    const char *image;             // the target; NULL for the file as a whole
    const char *subject;           // the kernel, function or section, as the file spells it
    const char *what;              // "VGPRs"
    const char *value[DIFF_SIDES]; // NULL on the side that lacks it; on both when `detail` says it all
    const char *detail;
    const InstructionDiff *instructions;
} Difference;

// `DiffList list = {0}` is empty. Like a Buffer, it remembers that memory ran out.
typedef struct {
    Arena arena;
    VECTOR(Difference) differences; // by cause after diff_list_finish
    StrList notes;                  // what could not be compared in full, and why
    bool failed;
} DiffList;

void diff_list_add(DiffList *list, Difference difference);
// These add `where` with the two values unless they are equal. Texts are copied, and may be NULL.
void diff_list_compare_texts(DiffList *list, Difference where, const char *a, const char *b);
void diff_list_compare_numbers(DiffList *list, Difference where, uint64_t a, uint64_t b);

// Orders by cause, and otherwise as added. Call it again after adding more.
bool diff_list_finish(DiffList *list, Error *err);
void diff_list_free(DiffList *list);

// One word: "arguments".
const char *diff_cause_name(DiffCause cause);

// Why `hsacc wrap` runs a command unchanged, and how often it has.
#pragma once

#include "base/arena.h"

typedef enum {
    REFUSAL_NONE,
    REFUSAL_OTHER_PROGRAM,
    REFUSAL_NO_STEPS,
    REFUSAL_NO_DEVICE_CODE,
    REFUSAL_NOT_A_COMPILE,
    REFUSAL_UNKNOWN_FLAG,
    REFUSAL_UNKNOWN_STEP,
    REFUSAL_OTHER_LLVM,
    REFUSAL_FAILED,
    REFUSAL_COUNT,
} RefusalKind;

typedef struct {
    RefusalKind kind;
    char detail[512]; // may be empty
} Refusal;

// Returns false.
bool refuse(Refusal *refusal, RefusalKind kind, const char *detail);
// "other-llvm", and a phrase for people.
const char *refusal_name(RefusalKind kind);
const char *refusal_reason(RefusalKind kind);

// Counts a command in the cache folder, also one that was not refused.
void refusal_count(const Refusal *refusal);
// How many there were of that kind, and the detail of the last.
uint64_t refusal_recall(const char **detail, Arena *arena, const char *cache, RefusalKind kind);
void refusal_forget_all(const char *cache);

// What makes HIP refuse a linked code object, or crash on it, in every release that has been tried.
#pragma once

#include "format/object/metadata.h"

typedef enum {
    REFUSAL_NO_METADATA,
    REFUSAL_STRIPPED,
    REFUSAL_NOT_EXPORTED,
    REFUSAL_WRONG_SYMBOL
} RefusalKind;

typedef struct {
    RefusalKind kind;
    const char *kernel; // its name in the metadata, or NULL
    const char *cause, *cure;
} Refusal;

// The refusal lasts until it returns. False ends the check with its error.
typedef bool RefusalListener(void *context, const Refusal *refusal, Error *err);

// `metadata` is NULL when it cannot be read. A relocatable object has no refusals: the link decides them.
bool loadable_check(const CodeObject *object, const Metadata *metadata, RefusalListener *listener,
                    void *context, Error *err);
// Appends the refusals as "cause: cure".
bool loadable_list(StrList *problems, const CodeObject *object, Error *err);

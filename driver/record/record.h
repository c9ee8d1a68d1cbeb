// The section of a code object that says how it was built. docs/reproducibility.md gives the format.
#pragma once

#include "base/arena.h"
#include "base/strlist.h"
#include "base/vector.h"

#define RECORD_SECTION ".hsacc.record"
// Begins what stands for an absolute path: "<outside-1>", "<outside-2>" and so on.
#define RECORD_OUTSIDE "<outside-"

typedef struct {
    const char *name;
    const char *detail; // a component's version or an input's language; "" for a header
    const char *sha256; // "" for what could not be read twice, like a pipe
} RecordEntry;

typedef VECTOR(RecordEntry) RecordEntries;

// `Record record = {0}` is empty. Its arena remembers that memory ran out.
typedef struct {
    Arena arena;
    bool present;
    RecordEntries components, inputs, headers;
    StrList flags;            // the first is -mcpu
    const char *host_headers; // one digest of them all, or NULL
    unsigned recipe;
    bool has_epoch;
    uint64_t epoch;
} Record;

// Copies the texts.
void record_add(Record *record, RecordEntries *entries, RecordEntry entry);
const RecordEntry *record_find(const RecordEntries *entries, const char *name);
// "2.4 (SHA-256 0123456789ab)", or NULL for no entry.
const char *record_describe(Arena *arena, const RecordEntry *entry);

// Fills an empty record, which the caller frees after a failure too. A file without one is no failure.
bool record_read(Record *record, Bytes code_object, Error *err);
bool record_write(Buffer *code_object, const Record *record, Error *err);
// The stored document. NULL when memory ran out.
struct json_t *record_json(const Record *record);
void record_free(Record *record);

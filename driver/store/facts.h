// What a compile learnt from the file system: which names were missing or there, and what the files held.
// While all of that holds, the same command gives the same result.
#pragma once

#include "base/arena.h"
#include "base/hash.h"
#include "base/vector.h"
#include "store/lookup.h"

typedef struct {
    LookupKind kind;
    const char *name; // absolute, or relative to the job's root
    uint64_t stamp;   // of a file that was read, or 0
    Digest digest;    // of a file's content or a folder's names; empty until the facts are completed
    bool recent;      // changed so lately that a further change might leave the stamp as it is
    bool racy;        // stamped after the compile began
    bool is_timeless; // the content has no __DATE__ or its like
    bool checked;     // already, in this job
    bool at_work;     // looked up once clang had begun its output, and so not by its driver
    uint32_t twin;    // the first fact that read the same inode, which `#pragma once` can tell
} Fact;

typedef struct {
    Arena arena;
    VECTOR(Fact) list;
} Facts;

// A name as facts spell it: without "./" before it.
const char *facts_name(const char *name);
void facts_add(Facts *facts, Fact fact);
void facts_add_all(Facts *facts, const Facts *more);
// Adds the lookups that the worker reported, but for those inside hsacc's own two folders.
void facts_add_report(Facts *facts, Bytes report, const char *scratch, const char *prepared);

// Sorts the facts, drops repeats and hashes the files, after a compile that began at `start`. Fails when
// something has changed since clang saw it, or cannot be looked at again.
bool facts_complete(Facts *facts, const char *root, struct timespec start, Error *why);
// In completed facts. NULL when there is none.
const Fact *facts_find(const Facts *facts, LookupKind kind, const char *name);
// Also brings the stamps up to date.
bool facts_hold(Facts *facts, const char *root, Error *why);
// One whose name no longer leads to the very file that was read, as it was then; or NULL.
const Fact *facts_find_overtaken(Facts *facts, const char *root);

void facts_write(Buffer *out, const Facts *facts);
bool facts_read(Facts *facts, Bytes stored);
void facts_free(Facts *facts);

// The time by the clock that stamps files.
struct timespec facts_clock(void);
// Waits until every file written so far is stamped before that time, which takes a few milliseconds.
void facts_await_tick(void);
// Whether a file with that stamp was last changed before `time`.
bool stamped_before(struct timespec stamp, struct timespec time);

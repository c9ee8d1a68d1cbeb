#include "build/cache/cache.h"

#include "base/os/clock.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/user_folder.h"
#include "base/text.h"
#include "build/cache/cache_entry.h"
#include "store/cache_space.h"

// The results under one key, which differ in their headers.
enum { SLOT_COUNT = 8 };

static void note(CacheVisit *visit, const char *event, const char *reason) {
    const Job *job = visit->job;
    if (job->options->verbose)
        buffer_printf(&visit->notes, "hsacc: note: %s for %s (%s)%s%s\n", event, job->inputs[0].path,
                      target_id(&job->target).text, *reason ? ": " : "", reason);
}

static void note_outcome(CacheVisit *visit, const char *event, const char *reason) {
    visit->outcome = arena_printf(&visit->arena, "%s%s%s", event, *reason ? ": " : "", reason);
    note(visit, event, reason);
}

static const char *path_for(CacheVisit *visit, const Digest *name, const char *suffix) {
    return arena_printf(&visit->arena, "%s/" CACHE_RESULTS "/%.2s/%.38s%s", visit->folder, name->hex,
                        name->hex + 2, suffix);
}

static const char *slot_path(CacheVisit *visit, unsigned slot) {
    return path_for(visit, &visit->key.whole, arena_printf(&visit->arena, ".%u.result", slot));
}

static Bytes key_parts(const CacheVisit *visit) {
    return (Bytes){(const uint8_t *)visit->key.parts, sizeof visit->key.parts};
}

// Compares the key with the one that was last stored for the same files and target.
static const char *explain_new_key(CacheVisit *visit) {
    static const char *const changes[KEY_PART_COUNT] = {[KEY_SOURCES] = "the source has changed",
                                                        [KEY_FLAGS] = "the flags have changed",
                                                        [KEY_TOOLCHAIN] = "the toolchain has changed",
                                                        [KEY_HSACC] = "hsacc has changed"};
    Buffer last = {0};
    Error ignored;
    const char *reason = "";
    if (file_read(&last, path_for(visit, &visit->key.place, ".key"), &ignored) &&
        last.size == key_parts(visit).size)
        for (size_t i = 0; i < KEY_PART_COUNT; i++)
            if (memcmp(last.data + i * sizeof(Digest), &visit->key.parts[i], sizeof(Digest)) != 0)
                reason = arena_printf(&visit->arena, "%s%s%s", reason, *reason ? ", " : "", changes[i]);
    buffer_free(&last);
    return *reason ? reason : "no result is stored";
}

typedef struct {
    unsigned index;
    int64_t used; // in nanoseconds; 0 when the slot is free
} Slot;

static int compare_newest_first(const void *left, const void *right) {
    const Slot *a = left, *b = right;
    return a->used != b->used ? (a->used < b->used) - (a->used > b->used) : (int)b->index - (int)a->index;
}

static void list_slots(Slot slots[SLOT_COUNT], CacheVisit *visit) {
    for (unsigned i = 0; i < SLOT_COUNT; i++) {
        struct stat status;
        slots[i] = (Slot){i, 0};
        if (stat(slot_path(visit, i), &status) == 0 && S_ISREG(status.st_mode))
            slots[i].used = nanoseconds_of(status.st_mtim);
    }
    qsort(slots, SLOT_COUNT, sizeof *slots, compare_newest_first);
}

static bool try_slot(JobResult *result, CacheVisit *visit, unsigned slot, Error *why) {
    const char *path = slot_path(visit, slot);
    Buffer entry = {0};
    bool whole =
        file_read(&entry, path, why) && (cache_entry_read(result, &visit->key, buffer_bytes(&entry)) ||
                                         error_set(why, "the stored result is damaged"));
    buffer_free(&entry);
    if (whole && facts_hold(&result->facts, visit->job->names->root, why)) {
        cache_space_mark_used(path);
        visit->facts_are_sound = true;
        return true;
    }
    if (!whole)
        visit->slot = slot;
    job_result_free(result);
    return false;
}

bool cache_fetch(JobResult *result, CacheVisit *visit, Compiler *compiler, const Job *job) {
    *visit = (CacheVisit){
        .job = job, .info = compiler_info(compiler), .outcome = "no caching: --no-cache was given"};
    if (job->options->no_cache || job->options->dry_run)
        return false;
    Error why;
    const char *folder = user_cache_folder(&visit->arena);
    if (!folder || !cache_key_make(&visit->key, compiler, job, &why)) {
        note_outcome(visit, "no caching", folder ? why.message : "neither HSACC_CACHE_DIR nor HOME is set");
        return false;
    }
    visit->folder = folder;
    Slot slots[SLOT_COUNT];
    list_slots(slots, visit);
    visit->slot = slots[SLOT_COUNT - 1].index;
    const char *reason = NULL;
    for (size_t i = 0; i < SLOT_COUNT && slots[i].used != 0; i++) {
        if (try_slot(result, visit, slots[i].index, &why)) {
            note_outcome(visit, "cache hit", "");
            return true;
        }
        reason = reason ? reason : arena_text(&visit->arena, why.message);
    }
    if (job->options->verbose || job->options->time_report)
        note_outcome(visit, "cache miss", reason ? reason : explain_new_key(visit));
    return false;
}

// clang's own list of headers checks the worker's report: an LLVM that reached files through a call that
// is not watched would otherwise look as if it depended on none.
static bool add_listed_files(JobResult *result, const CacheVisit *visit, const Snapshot *snapshot,
                             Error *why) {
    Facts *facts = &result->facts;
    if (result->was_unwatched)
        return error_set(why, "this toolchain's file lookups cannot be watched");
    if (!facts_complete(facts, visit->job->names->root, snapshot->start, why))
        return false;
    Facts unread = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < snapshot->files.count; i++) {
        const char *name = snapshot->files.items[i].name;
        if (path_is_inside(name, visit->info->prepared) || facts_find(facts, LOOKUP_READ, name))
            continue;
        ok = facts_find(facts, LOOKUP_FILE, name) ||
             error_set(why, "the compiler was not seen to read '%s'", name);
        facts_add(&unread, (Fact){.kind = LOOKUP_READ, .name = name});
    }
    facts_add_all(facts, &unread);
    ok = ok &&
         (unread.list.count == 0 || facts_complete(facts, visit->job->names->root, snapshot->start, why));
    facts_free(&unread);
    return ok;
}

// The snapshot vouches for a file with a late stamp, and the build record was made from it.
static bool check_settled(const Facts *facts, const Snapshot *snapshot, Error *why) {
    for (size_t i = 0; i < facts->list.count; i++) {
        const Fact *fact = &facts->list.items[i];
        const ReadFile *file = fact->kind == LOOKUP_READ ? snapshot_find(snapshot, fact->name) : NULL;
        if (file && file->digest.hex[0] ? !text_equal(file->digest.hex, fact->digest.hex) : fact->racy)
            return error_set(why, "'%s' changed during the build", fact->name);
    }
    return !snapshot->has_stream || error_set(why, "one of its files cannot be read again");
}

static bool write_file(CacheVisit *visit, const char *path, Bytes content, Error *err) {
    if (!arena_check(&visit->arena, err) || !folder_create(path_folder(&visit->arena, path), err) ||
        !file_write(path, content, err))
        return false;
    cache_space_add(content.size);
    return true;
}

void cache_store(CacheVisit *visit, JobResult *result, const Snapshot *snapshot) {
    Error err;
    if (!visit->folder && !visit->job->options->wants_facts)
        return;
    if (!add_listed_files(result, visit, snapshot, &err) || !check_settled(&result->facts, snapshot, &err)) {
        note(visit, "nothing stored", err.message);
        return;
    }
    visit->facts_are_sound = true;
    if (!visit->folder)
        return;
    Buffer entry = {0};
    cache_entry_write(&entry, &visit->key, result, visit->info->prepared);
    uint64_t limit;
    if (!(cache_space_limit(&limit, &err) && buffer_check(&entry, &err) &&
          write_file(visit, slot_path(visit, visit->slot), buffer_bytes(&entry), &err) &&
          write_file(visit, path_for(visit, &visit->key.place, ".key"), key_parts(visit), &err)))
        buffer_printf(&visit->warning, "warning: results are not cached: %s\nnote: %s\n", err.message,
                      err.note[0] ? err.note
                                  : "set HSACC_CACHE_DIR to a folder with room, or give --no-cache");
    buffer_free(&entry);
}

void cache_visit_free(CacheVisit *visit) {
    buffer_free(&visit->warning);
    buffer_free(&visit->notes);
    arena_free(&visit->arena);
}

#include "build/cache/snapshot.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "toolchain/component.h"

#include <sys/stat.h>

static bool is_in_given_place(const char *name, HeaderPlaces given) {
    const char *const folders[] = {given.hip_folder, given.sysroot, given.gcc_install, given.gcc_toolchain};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (path_is_inside(name, folders[i]))
            return true;
    return false;
}

OriginRules origin_rules(Arena *arena, const Job *job, const CompilerInfo *info) {
    return (OriginRules){info, job_given_places(arena, job), job_components(job)};
}

FileOrigin snapshot_origin(const char *name, const OriginRules *rules) {
    const CompilerInfo *info = rules->info;
    const char *in_resources = info->resource_folder ? text_after(name, info->resource_folder) : NULL;
    const char *clang_header = in_resources ? text_after(in_resources, "/include/") : NULL;
    if (clang_header && !component_has_clang_header(clang_header))
        return ORIGIN_HOST;
    const char *hip = info->hip_folder ? text_after(name, info->hip_folder) : NULL;
    bool is_hermetic = info->toolchain.loader && path_is_inside(name, info->toolchain.prefix);
    if (path_is_inside(name, info->resource_folder) || path_is_inside(name, info->prepared) ||
        (hip && text_starts_with(hip, "/hip/") && (rules->components & 1U << COMPONENT_HIP_HEADERS)) ||
        (is_hermetic && (rules->components & 1U << COMPONENT_SYSTEM_HEADERS)))
        return ORIGIN_TOOLCHAIN;
    bool from_host = is_hermetic || is_in_given_place(name, rules->given) ||
                     path_is_inside(name, info->hip_folder) || path_is_inside(name, "/usr/include") ||
                     path_is_inside(name, "/usr/local/include") ||
                     (name[0] == '/' && (strstr(name, "/lib/gcc/") || strstr(name, "/include/c++/")));
    return from_host ? ORIGIN_HOST : ORIGIN_PROJECT;
}

static bool is_unchanged(const ReadFile *now, const ReadFile *before) {
    return before && text_equal(now->digest.hex, before->digest.hex) &&
           now->changed.tv_sec == before->changed.tv_sec && now->changed.tv_nsec == before->changed.tv_nsec;
}

// The stamp is read last, so that it covers the hashing too. It is the inode's, which no one can set back.
// Only a regular file can be read twice.
static bool read_file(ReadFile *file, const char *path) {
    Buffer content = {0};
    Error ignored;
    struct stat status;
    bool ok = stat(path, &status) == 0 && S_ISREG(status.st_mode) && file_read(&content, path, &ignored) &&
              stat(path, &status) == 0;
    if (ok) {
        file->digest = hash_bytes(buffer_bytes(&content));
        file->changed = status.st_ctim;
        file->mentions_time = text_mentions_build_time(buffer_bytes(&content));
    }
    buffer_free(&content);
    return ok;
}

static int compare_fact_names(const void *left, const void *right) {
    return strcmp(((const Fact *)left)->name, ((const Fact *)right)->name);
}

typedef VECTOR(Fact) FactList;

// Those of a precompiled header's files, which this job has checked and which no change can have slipped
// past.
static FactList list_vouched(const Facts *facts) {
    FactList list = {0};
    for (size_t i = 0; i < facts->list.count; i++) {
        const Fact *fact = &facts->list.items[i];
        if (fact->kind == LOOKUP_READ && fact->checked && fact->is_timeless && !fact->recent && !fact->racy)
            (void)VECTOR_PUSH(&list, *fact); // any other is read again
    }
    if (list.count > 0)
        qsort(list.items, list.count, sizeof(Fact), compare_fact_names);
    return list;
}

static bool recall_file(ReadFile *file, const char *path, const FactList *vouched) {
    const Fact *fact = vouched->count == 0 ? NULL
                                           : bsearch(&(Fact){.name = file->name}, vouched->items,
                                                     vouched->count, sizeof(Fact), compare_fact_names);
    struct stat status;
    if (!fact || stat(path, &status) != 0 || lookup_stamp(&status) != fact->stamp)
        return false;
    file->digest = fact->digest;
    file->changed = status.st_ctim;
    return true;
}

bool snapshot_take(Snapshot *snapshot, const Job *job, const CompilerInfo *info, const JobResult *made,
                   struct timespec start, const Snapshot *earlier, Error *err) {
    StrList sorted = {0};
    strlist_add_list(&sorted, &made->dependencies);
    strlist_sort(&sorted);
    Arena *arena = &snapshot->arena;
    const OriginRules rules = origin_rules(arena, job, info);
    snapshot->start = start;
    FactList vouched = list_vouched(&made->facts);

    for (size_t i = 0; i < sorted.count; i++) {
        ReadFile file = {.name = arena_text(arena, sorted.items[i]),
                         .origin = snapshot_origin(sorted.items[i], &rules)};
        if (file.origin != ORIGIN_TOOLCHAIN) {
            const char *path = source_names_locate(arena, job->names, file.name);
            bool was_read = recall_file(&file, path, &vouched) || read_file(&file, path);
            snapshot->has_stream |= !was_read;
            if (!was_read || !(stamped_before(file.changed, start) ||
                               is_unchanged(&file, snapshot_find(earlier, file.name))))
                snapshot->unsettled = file.name;
        }
        arena->failed |= !VECTOR_PUSH(&snapshot->files, file);
    }
    bool ok = strlist_check(&sorted, err) && arena_check(arena, err);
    VECTOR_FREE(&vouched);
    strlist_free(&sorted);
    return ok;
}

static int compare_name(const void *name, const void *file) {
    return strcmp(name, ((const ReadFile *)file)->name);
}

const ReadFile *snapshot_find(const Snapshot *snapshot, const char *name) {
    if (snapshot->files.count == 0)
        return NULL;
    return bsearch(name, snapshot->files.items, snapshot->files.count, sizeof(ReadFile), compare_name);
}

void snapshot_free(Snapshot *snapshot) {
    VECTOR_FREE(&snapshot->files);
    arena_free(&snapshot->arena);
    *snapshot = (Snapshot){0};
}

#include "sandbox/summary.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/os/clock.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "format/object/demangle.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

// `reports` has a file for each, named by its time; `places` has an empty one that claims its place.
static const char *part_of(Arena *arena, const Sandbox *sandbox, const char *name) {
    return path_join(arena, sandbox->folder, name);
}

static const char *weight_name(FindingWeight weight) {
    static const char *const names[WEIGHT_COUNT] = {"warning", "finding", "fault"};
    return names[weight];
}

bool summary_start(const Sandbox *sandbox, Error *err) {
    static const uint8_t zeros[sizeof(SandboxCounts)];
    Arena arena = {0};
    bool ok = file_write(part_of(&arena, sandbox, "counts"), (Bytes){zeros, sizeof zeros}, err) &&
              folder_create(part_of(&arena, sandbox, "reports"), err) &&
              folder_create(part_of(&arena, sandbox, "places"), err);
    arena_free(&arena);
    return ok;
}

SandboxCounts *summary_map_counts(const Sandbox *sandbox, Error *err) {
    Arena arena = {0};
    const char *path = part_of(&arena, sandbox, "counts");
    int fd = open(path, O_RDWR | O_CLOEXEC);
    void *counts =
        fd < 0 ? MAP_FAILED : mmap(NULL, sizeof(SandboxCounts), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (counts == MAP_FAILED)
        (void)error_system(err, errno, "cannot open '%s'", path);
    if (fd >= 0)
        close(fd);
    arena_free(&arena);
    return counts == MAP_FAILED ? NULL : counts;
}

static const char *check_of(const Finding *finding) {
    return finding->place.check == NO_CHECK ? NULL : check_name(finding->place.check);
}

static Digest place_digest(const Finding *finding) {
    Hasher hasher = hasher_start();
    hasher_add_text(&hasher, "kernel", finding->kernel ? finding->kernel : "");
    hasher_add_text(&hasher, "check", check_of(finding) ? check_of(finding) : "");
    hasher_add_text(&hasher, "message", finding->place.addresses[1] ? "" : finding->text.message);
    hasher_add(&hasher, "offsets", (Bytes){(const uint8_t *)finding->offsets, sizeof finding->offsets});
    return hasher_finish(&hasher);
}

static json_t *report_json(Arena *arena, const Finding *finding) {
    StrList notes = {0};
    strlist_split(&notes, finding->text.note, "\n");
    json_t *report =
        json_pack("{ss ss? so so so so so}", "kind", weight_name(finding->weight), "check", check_of(finding),
                  "program", json_text(program_invocation_short_name), "kernel",
                  json_text_unless_empty(finding->kernel ? demangle(arena, finding->kernel) : NULL), "symbol",
                  json_text_unless_empty(finding->kernel), "message", json_text(finding->text.message),
                  "notes", json_text_array(&notes));
    strlist_free(&notes);
    return report;
}

void summary_add(const Sandbox *sandbox, SandboxCounts *counts, const Finding *finding) {
    Arena arena = {0};
    Digest digest = place_digest(finding);
    int claim = open(arena_printf(&arena, "%s/places/%s", sandbox->folder, digest.hex),
                     O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR);
    if (claim >= 0 || errno != EEXIST) {
        counts->reports[finding->weight]++;
        json_t *report = report_json(&arena, finding);
        (void)json_dump_file(report,
                             arena_printf(&arena, "%s/reports/%020" PRId64 "-%s", sandbox->folder,
                                          (int64_t)monotonic_nanoseconds(), digest.hex),
                             0);
        json_decref(report);
    }
    if (claim >= 0)
        close(claim);
    arena_free(&arena);
}

static json_t *read_reports(Arena *arena, const Sandbox *sandbox) {
    const char *folder = part_of(arena, sandbox, "reports");
    StrList names = {0};
    folder_list(&names, folder);
    json_t *reports = json_array();
    for (size_t i = 0; i < names.count; i++)
        (void)json_array_append_new(reports,
                                    json_load_file(path_join(arena, folder, names.items[i]), 0, NULL));
    strlist_free(&names);
    return reports;
}

json_t *summary_read(const Sandbox *sandbox, Error *err) {
    SandboxCounts *counts = summary_map_counts(sandbox, err);
    if (!counts)
        return NULL;
    Arena arena = {0};
    json_t *targets = json_array();
    for (size_t i = 0; i < sandbox->settings.gpus.count; i++)
        json_array_append_new(targets, json_string(target_id(&sandbox->settings.gpus.items[i]).text));
    json_t *document = json_pack(
        "{si so sI sI sI sI sI sI sI so}", "version", 1, "targets", targets, "processes",
        (json_int_t)counts->processes, "launches", (json_int_t)counts->launches, "waves",
        (json_int_t)counts->waves, "instructions", (json_int_t)counts->instructions, "faults",
        (json_int_t)counts->reports[WEIGHT_FAULT], "findings", (json_int_t)counts->reports[WEIGHT_FINDING],
        "warnings", (json_int_t)counts->reports[WEIGHT_WARNING], "reports", read_reports(&arena, sandbox));
    munmap(counts, sizeof *counts);
    arena_free(&arena);
    if (!document)
        (void)error_no_memory(err);
    return document;
}

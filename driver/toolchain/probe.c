#include "toolchain/probe.h"

#include "base/hash.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/user_folder.h"
#include "base/text.h"
#include "store/sealed.h"
#include "store/stamp.h"
#include "toolchain/find/toolchain_parts.h"

#include <fcntl.h>
#include <jansson.h>

enum { PROBE_VERSION = 3 };

// Changes whenever one of the libraries is replaced or edited. `hiprtc` is the one whose header is
// unpacked, or "".
static Digest stamp_files(const StrList *files, const char *hiprtc) {
    Stamp stamp = stamp_start();
    hasher_add_number(&stamp.hasher, "version", PROBE_VERSION);
    for (size_t i = 0; i < files->count; i++)
        stamp_add(&stamp, AT_FDCWD, files->items[i]);
    stamp_add(&stamp, AT_FDCWD, hiprtc);
    return hasher_finish(&stamp.hasher);
}

static const char *cache_path(Arena *arena, Digest name, const char *suffix) {
    const char *cache = user_cache_folder(arena);
    return cache ? arena_printf(arena, "%s/toolchains/%.24s%s", cache, name.hex, suffix) : NULL;
}

// Machines that share a cache folder each get a record. So does each library path, which decides on the
// LLVM that comgr loads.
static const char *record_path(Arena *arena, const CompilerInfo *info) {
    const char *library_path = getenv("LD_LIBRARY_PATH");
    Stamp stamp = stamp_start();
    stamp_add(&stamp, AT_FDCWD, info->toolchain.library);
    hasher_add_text(&stamp.hasher, "prefix", info->toolchain.prefix);
    hasher_add_text(&stamp.hasher, "library path", library_path ? library_path : "");
    return cache_path(arena, hasher_finish(&stamp.hasher), ".probe");
}

static void finish(CompilerInfo *info, Arena *arena) {
    // The code object versions that each LLVM writes, from the row's release on.
    static const struct {
        unsigned llvm, oldest, usual, newest;
    } versions[] = {{0, 2, 4, 4}, {15, 2, 4, 5}, {18, 4, 5, 5}, {19, 4, 5, 6}, {20, 4, 6, 6}};
    info->llvm_major = (unsigned)strtoul(info->llvm_version, NULL, 10);
    for (size_t i = 0; i < COUNT_OF(versions) && versions[i].llvm <= info->llvm_major; i++) {
        info->oldest_version = versions[i].oldest;
        info->default_version = versions[i].usual;
        info->newest_version = versions[i].newest;
    }
    // AMD's LLVM 18 has v6 and generic targets ahead of upstream.
    if (strlist_contains(&info->processors, "gfx9-generic"))
        info->newest_version = 6;
    info->title = arena_printf(arena, "toolchain '%s' (comgr %s, LLVM %u)", info->toolchain.name,
                               info->comgr_version, info->llvm_major);
    toolchain_parts_locate(info, arena);
}

bool probe_recall(CompilerInfo *info, Arena *arena) {
    const char *path = record_path(arena, info);
    Buffer storage = {0};
    Bytes text;
    json_t *record = path && sealed_read(&text, 1, &storage, path)
                         ? json_loadb((const char *)text.data, text.size, 0, NULL)
                         : NULL;
    buffer_free(&storage);
    const char *comgr, *llvm, *processors, *files, *hiprtc, *stamp;
    bool ok =
        record && json_unpack(record, "{ss ss ss ss ss ss}", "comgr", &comgr, "llvm", &llvm, "processors",
                              &processors, "files", &files, "hiprtc", &hiprtc, "stamp", &stamp) == 0;
    if (ok) {
        info->comgr_version = arena_text(arena, comgr);
        info->llvm_version = arena_text(arena, llvm);
        strlist_split(&info->processors, processors, "\n");
        strlist_split(&info->files, files, "\n");
        Digest current = stamp_files(&info->files, hiprtc);
        info->prepared = cache_path(arena, current, "");
        info->prepared_lasts = true;
        ok = text_equal(current.hex, stamp) && toolchain_parts_are_unpacked(info, arena);
    }
    json_decref(record);
    if (ok)
        finish(info, arena);
    return ok;
}

// Failing to remember costs only time.
static void remember(const CompilerInfo *info, Arena *arena, const char *hiprtc, Digest stamp) {
    Buffer processors = {0};
    Buffer files = {0};
    strlist_join(&processors, &info->processors, "\n");
    strlist_join(&files, &info->files, "\n");
    json_t *record =
        json_pack("{si ss ss ss ss ss ss}", "version", PROBE_VERSION, "comgr", info->comgr_version, "llvm",
                  info->llvm_version, "processors", buffer_text(&processors), "files", buffer_text(&files),
                  "hiprtc", hiprtc, "stamp", stamp.hex);
    char *text = json_dumps(record, JSON_INDENT(2));
    Error ignored;
    if (text && !processors.failed && !files.failed)
        sealed_write(record_path(arena, info), (Bytes[]){bytes_of_text(text)}, 1, &ignored);
    free(text);
    json_decref(record);
    buffer_free(&files);
    buffer_free(&processors);
}

static bool ask_comgr(CompilerInfo *info, Arena *arena, Session *session, Buffer *log, Error *err) {
    WireMessage answer;
    StrList lines = {0};
    bool ok = session_call(&answer, log, session, WIRE_DESCRIBE, NULL, 0, err);
    if (ok) {
        info->comgr_version = arena_text(arena, wire_text(&answer, 0));
        strlist_split(&lines, wire_text(&answer, 1), "\n");
        for (size_t i = 0; i < lines.count; i++) {
            const char *name = strstr(lines.items[i], "gfx");
            if (name)
                strlist_add_unique(&info->processors, arena_text_n(arena, name, strcspn(name, ":")));
        }
        strlist_add(&info->files, info->toolchain.library);
        strlist_split(&info->files, wire_text(&answer, 2), "\n");
    }
    strlist_free(&lines);
    buffer_free(&answer.storage);
    return ok && strlist_check(&info->processors, err) && strlist_check(&info->files, err);
}

// comgr's own version does not tell which LLVM it was built with.
static bool ask_clang(CompilerInfo *info, Arena *arena, Session *session, Buffer *log, Error *err) {
    StrList arguments = {0};
    STRLIST_ADD(&arguments, "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-E", "-P", "-x", "c", "-");
    ClangCall call = {"/", &arguments,
                      bytes_of_text("__clang_major__ __clang_minor__ __clang_patchlevel__\n"), NULL};
    Buffer output = {0};
    StrList numbers = {0};
    bool ok = session_run_clang(&output, log, session, &call, err);
    strlist_split(&numbers, buffer_text(&output), " \n");
    if (ok && numbers.count == 3)
        info->llvm_version =
            arena_printf(arena, "%s.%s.%s", numbers.items[0], numbers.items[1], numbers.items[2]);
    else if (ok || err->in_log)
        ok = error_set(err, "its compiler does not run: %s", buffer_text(log));
    strlist_free(&numbers);
    buffer_free(&output);
    strlist_free(&arguments);
    return ok;
}

static bool ask(CompilerInfo *info, Arena *arena, Worker *worker, Error *err) {
    Session session;
    if (!session_open(&session, worker, err))
        return false;
    Buffer log = {0};
    bool ok = ask_comgr(info, arena, &session, &log, err) && ask_clang(info, arena, &session, &log, err);
    buffer_free(&log);
    session_close(&session);
    return ok;
}

bool probe_toolchain(CompilerInfo *info, Arena *arena, Worker *worker, Error *err) {
    if (!ask(info, arena, worker, err))
        return error_context(err, "toolchain '%s'", info->toolchain.name);
    const char *found = toolchain_parts_hiprtc(info, arena);
    const char *hiprtc = found ? found : "";
    Digest stamp = stamp_files(&info->files, hiprtc);
    info->prepared = cache_path(arena, stamp, "");
    info->prepared_lasts = info->prepared && toolchain_parts_unpack(info, arena, worker, err);
    if (info->prepared_lasts) {
        remember(info, arena, hiprtc, stamp);
    } else {
        info->prepared = path_join(arena, worker_scratch(worker), "prepared");
        if (!toolchain_parts_unpack(info, arena, worker, err))
            return false;
    }
    finish(info, arena);
    return arena_check(arena, err);
}

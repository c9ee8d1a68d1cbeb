#include "reassemble/assembler.h"

#include "base/os/file.h"
#include "base/os/path.h"

// clang and hsacc spell these alike.
static void add_target_flags(StrList *flags, const Outline *outline) {
    strlist_addf(flags, "-mcpu=%s", target_id(&outline->object.target).text);
    strlist_addf(flags, "-mcode-object-version=%u", outline->object.version);
    if (outline->wave64)
        strlist_add(flags, "-mwavefrontsize64");
}

static bool needs_other_files(const Outline *outline) {
    for (size_t i = 0; i < outline->sections.count; i++) {
        const ReferenceList *references = &outline->sections.items[i].references;
        for (size_t r = 0; r < references->count; r++) {
            size_t symbol = references->items[r].to.symbol;
            if (symbol != NOWHERE && outline->symbols.items[symbol].elf.section == SHN_UNDEF &&
                outline->symbols.items[symbol].elf.binding != STB_WEAK)
                return true;
        }
    }
    return false;
}

static void add_build_id_flag(StrList *flags, const Outline *outline) {
    if (outline->object.linked && outline->build_id)
        strlist_addf(flags, "-Wl,--build-id=%s", outline->build_id);
}

void assembler_add_flags(StrList *flags, const Outline *outline) {
    add_target_flags(flags, outline);
    add_build_id_flag(flags, outline);
    if (!outline->object.linked)
        strlist_add(flags, "-c");
    else if (needs_other_files(outline))
        strlist_add(flags, "--allow-undefined");
}

// Frees the arguments.
static bool run_clang(Buffer *output, Buffer *log, const Assembler *assembler, StrList *arguments,
                      Bytes input, Error *err) {
    STRLIST_ADD(arguments, "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-Wno-unused-command-line-argument");
    Hasher hasher = hasher_start();
    hasher_add_number(&hasher, "reassemble", assembler->outline->object.version);
    Digest settings = hasher_finish(&hasher);
    Worker *worker = strlist_check(arguments, err) ? compiler_worker(assembler->compiler, err) : NULL;
    Session session;
    bool ok = worker && session_take(&session, worker, &settings, err);
    if (ok) {
        ok = session_run_clang(output, log, &session, &(ClangCall){"/", arguments, input, NULL}, err);
        if (ok)
            session_give_back(&session, worker, &settings);
        else
            session_close(&session);
    }
    strlist_free(arguments);
    return ok;
}

bool assembler_run(Buffer *output, Buffer *log, const Assembler *assembler, Bytes source, Error *err) {
    StrList arguments = {0};
    add_target_flags(&arguments, assembler->outline);
    STRLIST_ADD(&arguments, "-c", "-x", "assembler", "-");
    return run_clang(output, log, assembler, &arguments, source, err);
}

static bool link_file(Buffer *output, Buffer *log, const Assembler *assembler, const char *path, Error *err) {
    StrList arguments = {0};
    strlist_add(&arguments, path);
    add_build_id_flag(&arguments, assembler->outline);
    if (needs_other_files(assembler->outline))
        strlist_add(&arguments, "-Wl,--unresolved-symbols=ignore-all");
    return run_clang(output, log, assembler, &arguments, (Bytes){0}, err);
}

bool assembler_link(Buffer *output, Buffer *log, const Assembler *assembler, Bytes object, Error *err) {
    Arena arena = {0};
    Worker *worker = compiler_worker(assembler->compiler, err);
    const char *folder = worker ? folder_create_temporary(&arena, worker_scratch(worker), err) : NULL;
    const char *path = folder ? path_join(&arena, folder, "reassembled.o") : NULL;
    bool ok = path && arena_check(&arena, err) && file_write(path, object, err) &&
              link_file(output, log, assembler, path, err);
    if (folder)
        folder_remove(folder);
    arena_free(&arena);
    return ok;
}

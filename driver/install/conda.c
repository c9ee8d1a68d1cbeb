// Installing a release through micromamba, mamba or conda. A conda prefix cannot be renamed, so it is built
// in place, and marked when it is whole.

#include "install/installers.h"

#include "base/json.h"
#include "base/os/file.h"
#include "base/os/interrupt.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/text.h"
#include "toolchain/toolchain.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_program(const char *path) {
    return path && file_exists(path) && access(path, X_OK) == 0;
}

static const char *find_installer(Arena *arena) {
    static const char *const names[] = {"micromamba", "mamba", "conda"};
    // Where the installer is a shell function, these name its program.
    static const char *const variables[] = {"MAMBA_EXE", "CONDA_EXE"};
    const char *search_path = getenv("PATH");
    StrList folders = {0};
    strlist_split(&folders, search_path ? search_path : "", ":");
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(names); i++)
        for (size_t j = 0; !found && j < folders.count; j++) {
            const char *path = path_join(arena, folders.items[j], names[i]);
            found = is_program(path) ? path : NULL;
        }
    for (size_t i = 0; !found && i < COUNT_OF(variables); i++)
        found = is_program(getenv(variables[i])) ? getenv(variables[i]) : NULL;
    strlist_free(&folders);
    return found;
}

// An interrupt is passed on, and the installer still awaited: it must stop writing before the clean-up.
static bool await_installer(int *status, pid_t pid, Error *err) {
    for (;;) {
        if (!interrupt_check(err))
            kill(pid, SIGTERM);
        if (waitpid(pid, status, 0) == pid)
            return interrupt_check(err);
        if (errno != EINTR)
            return error_system(err, errno, "cannot wait for the installer");
    }
}

static bool run_installer(Arena *arena, const char *installer, const Release *release, const char *prefix,
                          bool show, Error *err) {
    StrList arguments = {0};
    STRLIST_ADD(&arguments, installer, "create", "--yes", "--prefix", prefix, "--override-channels",
                "--channel", "conda-forge");
    if (!show)
        strlist_add(&arguments, "--quiet");
    for (size_t i = 0; i < release->package_count; i++) {
        const CondaPackage *package = &release->conda_packages[i];
        strlist_addf(&arguments, "%s=%s=%s", package->name, package->version, package->build);
    }
    pid_t pid;
    int status = 0;
    bool ok = process_start(&pid, &(ProcessSpec){.arguments = &arguments}, err) &&
              await_installer(&status, pid, err);
    strlist_free(&arguments);
    if (ok && status != 0)
        return error_set(err, "%s ended with %s", path_name(installer),
                         process_describe_status(arena, status)) ||
               error_note(err,
                          "it needs to reach conda-forge, and about 1 GB of disk space; -v shows its work");
    return ok;
}

// The installer checks each download against a SHA-256, and records which.
static bool check_package(Arena *arena, const CondaPackage *package, const char *prefix, Error *err) {
    const char *name = arena_printf(arena, "%s-%s-%s", package->name, package->version, package->build);
    json_t *record = json_load_file(arena_printf(arena, "%s/conda-meta/%s.json", prefix, name), 0, NULL);
    const char *sha256 = json_string_value(json_object_get(record, "sha256"));
    bool ok = sha256 && text_equal(sha256, package->sha256);
    if (!record)
        (void)error_set(err, "the installer left out %s", name);
    else if (!ok)
        (void)error_set(err, "%s has SHA-256 %s, not %s", name, sha256 ? sha256 : "unknown", package->sha256);
    json_decref(record);
    return ok ||
           error_note(err, "check which mirror serves conda-forge, and clear the installer's package cache");
}

static bool check_prefix(Arena *arena, const Release *release, const char *prefix, Error *err) {
    for (size_t i = 0; i < release->package_count; i++)
        if (!check_package(arena, &release->conda_packages[i], prefix, err))
            return false;
    Toolchain toolchain;
    return toolchain_select(&toolchain, arena, prefix, err);
}

bool conda_install(Arena *arena, const Release *release, const char *prefix, const InstallOptions *options,
                   Error *err) {
    if (release_find(arena, release) && check_prefix(arena, release, prefix, err))
        return true;
    const char *installer = find_installer(arena);
    if (!installer)
        return error_set(err, "found no micromamba, mamba or conda") ||
               error_note(err, "put one on PATH; micromamba is a single file and needs no root");
    unlink(release_marker(arena, prefix)); // first, so that a half-removed prefix is not found
    folder_remove(prefix);
    bool ok = run_installer(arena, installer, release, prefix, options->show_installer, err) &&
              check_prefix(arena, release, prefix, err) && install_mark_finished(arena, prefix, err);
    if (!ok)
        folder_remove(prefix);
    return ok;
}

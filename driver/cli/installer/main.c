// hsacc-install, which hsacc becomes for `toolchain install` and `toolchain export`, with the same arguments.
// It is a program of its own because libcurl's libraries take longer to load than a cached compile.

#include "cli/build/toolchain_flags.h"
#include "cli/print.h"
#include "cli/signals.h"

#include "base/text.h"
#include "install/install.h"

#include <unistd.h>

static bool is_line_drawn;

static void say_waiting(const Release *release) {
    print_note("waiting for another installation of %s", release->name);
}

static void draw_progress(const InstallProgress *progress) {
    static InstallProgress drawn;
    enum { MIB = 1 << 20 };
    if (is_line_drawn && progress->index == drawn.index &&
        progress->bytes_done / MIB == drawn.bytes_done / MIB)
        return;
    drawn = *progress;
    is_line_drawn = true;
    fprintf(stderr, "\r%u of %u MiB, package %zu of %zu: %.*s\033[K", (unsigned)(progress->bytes_done / MIB),
            (unsigned)(progress->bytes_total / MIB), progress->index + 1, progress->count,
            (int)strcspn(progress->package, "_"), progress->package);
}

static void list_progress(const InstallProgress *progress) {
    static size_t listed;
    if (progress->index == listed)
        print_note("package %zu of %zu: %s", ++listed, progress->count, progress->package);
}

static bool report_unknown(const char *verb, const char *name, Error *err) {
    if (name)
        (void)error_usage(err, "hsacc cannot %s '%s'", verb, name);
    else
        (void)error_usage(err, "'toolchain %s' needs a name", verb);
    for (size_t i = 0; release_at(i); i++)
        if (release_at(i)->debian_packages || text_equal(verb, "install"))
            (void)error_note(err, "it can %s %s", verb, release_at(i)->name);
    return false;
}

static bool run(const ToolchainSettings *settings, Error *err) {
    char *const *operands = settings->operands.items; // ends in NULL
    if (settings->operands.count == 0)
        return error_usage(err, "this program is started by 'hsacc toolchain install'");
    const Release *release = operands[1] ? release_by_name(operands[1]) : NULL;
    if (!release)
        return report_unknown(operands[0], operands[1], err);
    bool exports = text_equal(operands[0], "export");
    if (exports && (!operands[2] || !*operands[2]))
        return error_usage(err, "'toolchain export' needs a folder after the name");
    bool show = settings->verbose || isatty(STDOUT_FILENO);
    InstallOptions options = {settings->folder, settings->mirror, show, say_waiting,
                              settings->verbose    ? list_progress
                              : print_can_redraw() ? draw_progress
                                                   : NULL};
    bool ok = exports ? release_export(release, operands[2], &options, err)
                      : release_install(release, &options, err);
    if (is_line_drawn)
        fputs("\r\033[K", stderr);
    if (ok && show && !exports)
        print_note("%s is installed; --toolchain=%s chooses it", release->name, release->name);
    return ok;
}

int main(int argc, char **argv) {
    const StrList arguments = {.items = argv + 1, .count = (size_t)argc - 1};
    ToolchainSettings settings = {0};
    Error err;
    bool ok = flags_parse(&(FlagSet){toolchain_flags, &settings}, 1, &settings.arena, &arguments, &err) &&
              signals_defer(&err) && run(&settings, &err);
    toolchain_settings_free(&settings);
    ExitStatus status = finish(ok, &err);
    signals_deliver();
    return (int)status;
}

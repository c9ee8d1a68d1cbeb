// hsacc wrap COMPILER ARGUMENT...
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/print.h"
#include "cli/signals.h"
#include "launcher/launcher.h"

#define AT(field) offsetof(LauncherSettings, field)
#define SET(field) flag_set_true, AT(field)

static const Flag flags[] = {
    {"--toolchain", FLAG_EQUALS, flag_set_text, AT(toolchain), "NAME|PREFIX",
     "the default is the one whose LLVM is the compiler's"},
    {"-j", FLAG_JOINED, flag_set_count, AT(jobs), "N",
     "jobs at once; the default is make's share, or one per processor"},
    {"--no-split-kernels", FLAG_ALONE, SET(no_split_kernels), NULL,
     "compile a source's kernels together, as the compiler does"},
    {"--no-cache", FLAG_ALONE, SET(no_cache), NULL, "neither use nor store results"},
    {"--no-shortcuts", FLAG_ALONE, SET(no_shortcuts), NULL, "use no precompiled header: slower, same bytes"},
    {"--time-report", FLAG_ALONE, SET(time_report), NULL,
     "show where the device code's time went, and why the cache missed"},
    {"-v", FLAG_ALONE, SET(verbose), NULL, "show each step, or why the command runs unchanged"},
    {0},
};

static const Usage usage = {
    "hsacc wrap [FLAG...] COMPILER ARGUMENT...",
    "Runs a command of hipcc, amdclang++ or clang++, and builds its device code with hsacc's cache,\n"
    "precompiled headers and kernel splitting. A command that it does not understand runs unchanged.",
    "hsacc wrap hipcc -c --offload-arch=gfx906 sort.hip\n"
    "  cmake -B build -DCMAKE_HIP_COMPILER_LAUNCHER='hsacc;wrap'"};

static bool parse(LauncherSettings *settings, StrList *command, const StrList *arguments, Error *err) {
    const FlagSet set = {flags, settings};
    size_t start = flags_find_operand(&set, 1, arguments);
    StrList own = {0};
    for (size_t i = 0; i < arguments->count; i++)
        strlist_add(i < start ? &own : command, arguments->items[i]);
    bool ok =
        strlist_check(&own, err) && strlist_check(command, err) && command_parse(&usage, &set, 1, &own, err);
    strlist_free(&own);
    return ok && (command->count > 0 || error_usage(err, "wrap needs a compiler's command") ||
                  error_note(err, "usage: %s", usage.synopsis));
}

// Returns only after a failure.
static bool run_unchanged(const StrList *command, const Refusal *refusal, bool says_why, Error *err) {
    if (says_why)
        print_note("the command runs unchanged, as %s%s%s", refusal_reason(refusal->kind),
                   *refusal->detail ? ": " : "", refusal->detail);
    signals_restore();
    execvp(command->items[0], command->items);
    return error_system(err, errno, "cannot start '%s'", command->items[0]);
}

ExitStatus command_wrap(const StrList *arguments) {
    LauncherSettings settings = {0};
    StrList command = {0};
    Launch launch = {0};
    Error err;
    bool ok = parse(&settings, &command, arguments, &err) && signals_defer(&err) &&
              launcher_run(&launch, &command, &settings, &err);
    print_messages(buffer_text(&launch.notes));
    if (ok && launch.refusal.kind != REFUSAL_NONE)
        ok = run_unchanged(&command, &launch.refusal, settings.verbose || settings.time_report, &err);
    else if (ok && print_can_redraw())
        print_messages(buffer_text(&launch.messages));
    else if (ok)
        fputs(buffer_text(&launch.messages), stderr);
    launch_free(&launch);
    strlist_free(&command);
    return ok ? (ExitStatus)launch.status : finish(false, &err);
}

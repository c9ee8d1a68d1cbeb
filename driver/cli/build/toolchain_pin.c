// hsacc toolchain pin

#include "cli/commands.h"
#include "cli/print.h"
#include "cli/signals.h"

#include "base/os/file.h"
#include "base/os/interrupt.h"
#include "base/os/path.h"
#include "base/text.h"
#include "build/pins/toolchain_file_edit.h"
#include "build/pins/toolset.h"

typedef struct {
    Options options;
    StrList operands;
    TargetList only_for;
    bool add;
} Settings;

static const Flag flags[] = {
    {"", FLAG_OPERAND, flag_add_to_list, offsetof(Settings, operands), NULL, NULL},
    {"--only-for", FLAG_EQUALS, flag_add_targets, offsetof(Settings, only_for), "TARGET,...",
     "pin the toolchain for these targets alone"},
    {"--add", FLAG_ALONE, flag_set_true, offsetof(Settings, add), NULL,
     "allow the toolchain beside those pinned, not in their place"},
    {0},
};

static const Usage usage = {
    "hsacc toolchain pin [FLAG...] [FOLDER]",
    "Writes toolchain.json in FOLDER; by default it updates the nearest one, or makes one here.\n"
    "-mcpu sets the default targets, and compile flags replace the stored flags. The rest stays.",
    "hsacc toolchain pin --toolchain=rocm-7.0 -mcpu=gfx90a,gfx942 -O2 -Iinclude"};

static bool open_project(ToolchainFile *project, Settings *settings, Error *err) {
    Arena *arena = &settings->options.arena;
    if (settings->operands.count > 1)
        return error_usage(err, "unexpected argument '%s'", settings->operands.items[1]);
    const char *folder =
        settings->operands.count ? settings->operands.items[0] : toolchain_file_find_folder(arena, ".");
    if (folder && !folder_exists(folder))
        return error_usage(err, "'%s' is not a folder", folder) ||
               error_note(err, "a toolchain is chosen with --toolchain=NAME");
    return folder && file_exists(path_join(arena, folder, TOOLCHAIN_FILE_NAME))
               ? toolchain_file_read(project, folder, err)
               : toolchain_file_start(project, folder ? folder : ".", err);
}

static void warn_of_unknown_targets(const CompilerInfo *info, const TargetList *targets) {
    for (size_t i = 0; i < targets->count; i++)
        if (!compiler_knows(info, targets->items[i].name))
            print_warning("%s does not know %s; pin another for it with --only-for=%s --toolchain=NAME",
                          info->title, targets->items[i].name, targets->items[i].name);
}

// Unless one is named, the one that would build the targets which the default does not know.
static Compiler *choose_compiler(Toolset *toolset, const TargetList *targets, Error *err) {
    Compiler *compiler = toolset_compiler(toolset, NULL, err);
    for (size_t i = 0; compiler && i < targets->count; i++)
        if (!compiler_knows(compiler_info(compiler), targets->items[i].name))
            compiler = toolset_compiler(toolset, &targets->items[i], err);
    return compiler;
}

// A toolchain that is pinned changes only on request, so that setting a flag cannot swap the compiler.
static bool pin_toolchain(ToolchainFile *project, const Settings *settings, Error *err) {
    if (project->pins.count > 0 && !toolchain_choice(settings->options.toolchain) && !settings->add &&
        settings->only_for.count == 0) {
        print_note("the pinned toolchains stay; --toolchain=NAME pins another");
        return true;
    }
    Toolset *toolset = toolset_open(NULL, &settings->options, NULL, err);
    const TargetList *targets =
        settings->only_for.count > 0 ? &settings->only_for : &settings->options.targets;
    Compiler *compiler = toolset ? choose_compiler(toolset, targets, err) : NULL;
    bool ok = compiler != NULL;
    for (size_t i = 0; ok && i < settings->only_for.count; i++) {
        unsigned version;
        ok = compiler_choose_version(&version, compiler_info(compiler), &settings->only_for.items[i], 0, err);
    }
    ok = ok && toolchain_file_set_pin(project, compiler, &settings->only_for, settings->add, err);
    if (ok && project->pins.count == 0 && settings->only_for.count == 0)
        warn_of_unknown_targets(compiler_info(compiler), &settings->options.targets);
    toolset_close(toolset);
    return ok;
}

ExitStatus command_toolchain_pin(const StrList *arguments) {
    Settings settings = {0};
    Error err;
    ToolchainFile project = {0};
    bool ok =
        COMMAND_PARSE(&usage, arguments, &err, {flags, &settings}, {options_code_flags, &settings.options}) &&
        options_finish(&settings.options, &err) && signals_defer(&err) &&
        open_project(&project, &settings, &err) &&
        toolchain_file_set_defaults(&project, &settings.options, &err) &&
        pin_toolchain(&project, &settings, &err) && interrupt_check(&err) &&
        json_file_write(project.path, project.document, &err);
    if (ok && settings.operands.count == 0 && !text_equal(project.folder, "."))
        print_note("updated %s", project.path);
    toolchain_file_free(&project);
    VECTOR_FREE(&settings.only_for);
    strlist_free(&settings.operands);
    options_free(&settings.options);
    return finish(ok, &err);
}

// hsacc toolchain show

#include "cli/commands.h"
#include "cli/print.h"
#include "cli/signals.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "build/pins/toolchain_file_edit.h"
#include "build/pins/toolset.h"

typedef struct {
    Options options;
    StrList operands;
    bool json;
} Settings;

static const Flag flags[] = {
    {"", FLAG_OPERAND, flag_add_to_list, offsetof(Settings, operands), NULL, NULL},
    {"--json", FLAG_ALONE, flag_set_true, offsetof(Settings, json), NULL, "print JSON"},
    {0},
};

static const Usage usage = {
    "hsacc toolchain show [FLAG...] [FILE|FOLDER]",
    "Shows the toolchain.json that applies to a source or folder, and the toolchain for each target.",
    "hsacc toolchain show --json kernels/"};

static bool read_project(ToolchainFile *project, Settings *settings, Error *err) {
    if (settings->operands.count > 1)
        return error_usage(err, "unexpected argument '%s'", settings->operands.items[1]);
    Arena *arena = &settings->options.arena;
    const char *path = settings->operands.count ? settings->operands.items[0] : ".";
    if (!folder_exists(path) && !file_exists(path))
        return error_set(err, "there is no file or folder '%s'", path);
    const char *folder =
        toolchain_file_find_folder(arena, folder_exists(path) ? path : path_folder(arena, path));
    return !folder || toolchain_file_read(project, path_resolve(arena, folder), err);
}

static bool add_toolchain(json_t *list, Toolset *toolset, const Target *target, Error *err) {
    Compiler *compiler = toolset_compiler(toolset, target, err);
    if (!compiler)
        return false;
    const CompilerInfo *info = compiler_info(compiler);
    return json_array_append_new(list, json_pack("{so? so so so}", "target",
                                                 target ? json_string(target_id(target).text) : NULL, "name",
                                                 json_text(info->toolchain.name), "prefix",
                                                 json_text(info->toolchain.prefix), "files",
                                                 json_text_array(&info->files))) == 0 ||
           error_no_memory(err);
}

static const char *text_or(const json_t *object, const char *key, const char *otherwise) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

static void print_text(const json_t *document) {
    printf("%-24s %s\n", "file", text_or(document, "file", "none"));
    const json_t *stored = json_object_get(document, "flags");
    for (size_t i = 0; i < json_array_size(stored); i++)
        printf("%-*s %s%s", i == 0 ? 24 : 0, i == 0 ? "flags" : "",
               json_string_value(json_array_get(stored, i)), i + 1 == json_array_size(stored) ? "\n" : "");
    const json_t *version = json_object_get(document, "code_object_version");
    if (json_is_integer(version))
        printf("%-24s %lld\n", "code object version", json_integer_value(version));
    const json_t *toolchains = json_object_get(document, "toolchains");
    for (size_t i = 0; i < json_array_size(toolchains); i++) {
        const json_t *entry = json_array_get(toolchains, i);
        printf("%-24s %s in %s\n", text_or(entry, "target", "any target"), text_or(entry, "name", ""),
               text_or(entry, "prefix", ""));
    }
}

static bool show(const ToolchainFile *project, Toolset *toolset, const Settings *settings, Error *err) {
    const TargetList *targets =
        settings->options.targets.count ? &settings->options.targets : &project->targets;
    json_t *stored = json_object_get(project->document, "flags");
    unsigned version = project->flags.code_object_version;
    json_t *document = json_pack("{si so? so so? so s[]}", "version", 1, "file",
                                 project->path ? json_text(project->path) : NULL, "targets",
                                 toolchain_file_targets_json(targets), "code_object_version",
                                 version ? json_integer(version) : NULL, "flags",
                                 stored ? json_incref(stored) : json_array(), "toolchains");
    json_t *toolchains = json_object_get(document, "toolchains");
    bool ok = targets->count > 0 || add_toolchain(toolchains, toolset, NULL, err);
    for (size_t i = 0; ok && i < targets->count; i++)
        ok = add_toolchain(toolchains, toolset, &targets->items[i], err);
    if (ok && settings->json)
        return print_json(document, err);
    if (ok)
        print_text(document);
    json_decref(document);
    return ok;
}

ExitStatus command_toolchain_show(const StrList *arguments) {
    Settings settings = {0};
    Error err;
    ToolchainFile project = {0};
    bool ok =
        COMMAND_PARSE(&usage, arguments, &err, {flags, &settings}, {options_code_flags, &settings.options}) &&
        signals_defer(&err) && read_project(&project, &settings, &err);
    Toolset *toolset = ok ? toolset_open(&project, &settings.options, NULL, &err) : NULL;
    ok = toolset && show(&project, toolset, &settings, &err);
    toolset_close(toolset);
    toolchain_file_free(&project);
    strlist_free(&settings.operands);
    options_free(&settings.options);
    return finish(ok, &err);
}

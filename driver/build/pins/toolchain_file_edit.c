#include "build/pins/toolchain_file_edit.h"

#include "base/os/path.h"
#include "base/text.h"
#include "compile/job.h"

static bool set(json_t *object, const char *key, json_t *value, Error *err) {
    return json_object_set_new(object, key, value) == 0 || error_no_memory(err);
}

bool toolchain_file_start(ToolchainFile *project, const char *folder, Error *err) {
    project->folder = arena_text(&project->arena, folder);
    project->path = path_join(&project->arena, folder, TOOLCHAIN_FILE_NAME);
    project->document = json_object();
    return set(project->document, "version", json_integer(TOOLCHAIN_FILE_FORMAT_VERSION), err) &&
           arena_check(&project->arena, err);
}

json_t *toolchain_file_targets_json(const TargetList *targets) {
    json_t *list = json_array();
    for (size_t i = 0; i < targets->count; i++)
        json_array_append_new(list, json_string(target_id(&targets->items[i]).text));
    return list;
}

// With paths relative to the project's folder. The target and the version have keys of their own.
static bool list_flags(StrList *flags, const ToolchainFile *project, const Options *given, Error *err) {
    Options options = *given;
    options.root = project->folder;
    SourceNames names;
    StrList all = {0};
    bool ok = source_names_init(&names, &options, &(Input){.path = project->path}, 1, err);
    if (ok)
        job_add_flags(&all, &(Job){.options = &options, .names = &names});
    // job_add_flags starts with those two.
    for (size_t i = 2; i < all.count; i++)
        strlist_add(flags, all.items[i]);
    if (options.runtime.kind != RUNTIME_NONE)
        strlist_addf(flags, "--runtime=%s", options.runtime.name);
    if (options.recipe != 0)
        strlist_addf(flags, "--recipe=%u", options.recipe);
    if (options.no_record)
        strlist_add_unique(flags, "--no-record");
    ok = ok && strlist_check(&all, err) && strlist_check(flags, err);
    strlist_free(&all);
    source_names_free(&names);
    return ok;
}

bool toolchain_file_set_defaults(ToolchainFile *project, const Options *options, Error *err) {
    json_t *document = project->document;
    StrList flags = {0};
    bool ok = (options->targets.count == 0 ||
               set(document, "targets", toolchain_file_targets_json(&options->targets), err)) &&
              (options->code_object_version == 0 ||
               set(document, "code_object_version", json_integer(options->code_object_version), err)) &&
              list_flags(&flags, project, options, err) &&
              (flags.count == 0 || set(document, "flags", json_text_array(&flags), err));
    strlist_free(&flags);
    return ok;
}

static bool has_target(const TargetList *targets, const Target *target) {
    for (size_t i = 0; i < targets->count; i++)
        if (target_equal(&targets->items[i], target))
            return true;
    return false;
}

static bool is_same_pin(const Pin *old, const TargetList *targets, const ToolchainIdentity *identity) {
    bool same = old->targets.count == targets->count;
    for (size_t i = 0; same && i < targets->count; i++)
        same = has_target(&old->targets, &targets->items[i]);
    for (Component c = 0; same && c < COMPONENT_COUNT; c++)
        same = !old->components[c].present ||
               text_equal(old->components[c].digest.hex, identity->components[c].digest.hex);
    return same;
}

// Takes the targets out of an entry, and tells whether it is still good for any.
static bool give_up_targets(json_t *entry, const Pin *old, const TargetList *targets) {
    if (old->targets.count == 0 || targets->count == 0)
        return old->targets.count != targets->count;
    json_t *left = json_array();
    for (size_t i = 0; i < old->targets.count; i++)
        if (!has_target(targets, &old->targets.items[i]))
            json_array_append_new(left, json_string(target_id(&old->targets.items[i]).text));
    bool stays = json_array_size(left) > 0;
    json_object_set_new(entry, "targets", left);
    return stays;
}

// A prefix would mean nothing on another machine.
static json_t *new_entry(const CompilerInfo *info, const TargetList *targets) {
    const char *name = info->toolchain.name;
    return json_pack("{so so* s{}}", "name",
                     strchr(name, '/') ? json_sprintf("comgr-%s", info->comgr_version) : json_text(name),
                     "targets", targets->count ? toolchain_file_targets_json(targets) : NULL, "components");
}

bool toolchain_file_set_pin(ToolchainFile *project, Compiler *compiler, const TargetList *targets, bool add,
                            Error *err) {
    ToolchainIdentity identity;
    if (!compiler_identify_set(&identity, compiler, ALL_COMPONENTS, err))
        return false;
    if (!json_object_get(project->document, "toolchains") &&
        !set(project->document, "toolchains", json_array(), err))
        return false;
    json_t *entries = json_object_get(project->document, "toolchains");
    // An entry for the same toolchain keeps its name, its comment and the components of a later hsacc.
    json_t *entry = NULL;
    for (size_t i = project->pins.count; i-- > 0;) {
        if (!entry && is_same_pin(&project->pins.items[i], targets, &identity))
            entry = json_array_get(entries, i);
        else if (!add && !give_up_targets(json_array_get(entries, i), &project->pins.items[i], targets))
            json_array_remove(entries, i);
    }
    if (!entry && json_array_append_new(entries, entry = new_entry(compiler_info(compiler), targets)) != 0)
        return error_no_memory(err);
    return json_object_update_new(json_object_get(entry, "components"), identity_to_json(&identity)) == 0 ||
           error_no_memory(err);
}

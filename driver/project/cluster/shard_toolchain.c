#include "project/cluster/shard_toolchain.h"

#include "base/json.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "compile/job.h"
#include "toolchain/identity.h"

#include <errno.h>
#include <unistd.h>

enum { RECORD_VERSION = 1, MOST_DIFFERENCES_SHOWN = 4 };

static const char *record_path(Arena *arena, const char *output_folder) {
    return path_join(arena, output_folder, ".hsacc/shards.json");
}

static bool add_part(json_t *parts, const char *name, const char *value, Error *err) {
    return json_object_set_new(parts, name, json_text(value)) == 0 || error_no_memory(err);
}

// By target, since pins may give each its own toolchain.
static bool describe_task(json_t *parts, Variants *variants, const Task *task, Error *err) {
    Arena *arena = &variants->arena;
    Compiler *compiler = toolset_compiler_for(variants->toolset, task, err);
    CacheKey key;
    if (!compiler || !task_key(&key, compiler, task, err))
        return false;
    const char *target = arena_text(arena, target_id(&task->target).text);
    ComponentSet used = job_components(&(Job){.options = task->options,
                                              .inputs = task->inputs,
                                              .input_count = task->input_count,
                                              .target = task->target,
                                              .product = task->product});
    for (Component component = 0; component < COMPONENT_COUNT; component++) {
        ComponentIdentity found = {0};
        if ((used >> component & 1) &&
            !(compiler_identify(&found, compiler, component, err) &&
              add_part(parts, arena_printf(arena, "%s for %s", component_name(component), target),
                       found.present ? arena_printf(arena, "%s%s%.16s", found.version,
                                                    *found.version ? " " : "", found.digest.hex)
                                     : "none",
                       err)))
            return false;
    }
    return add_part(parts, "hsacc", arena_printf(arena, "%.16s", key.parts[KEY_HSACC].hex), err);
}

static bool describe(json_t *parts, Variants *variants, Error *err) {
    for (size_t i = 0; i < variants->manifest.kernels.count; i++) {
        const Recipe *recipe = &variants->recipes[i];
        for (size_t target = 0; target < recipe->targets->count; target++) {
            Task task = recipe_task(recipe, &recipe->options, target);
            if (!describe_task(parts, variants, &task, err))
                return false;
        }
    }
    return arena_check(&variants->arena, err);
}

// Of several machines that try at once, a link lets exactly one succeed, over NFS too.
static bool record_if_first(Arena *arena, const char *path, json_t *parts, Error *err) {
    if (file_exists(path))
        return true;
    const char *parent = path_folder(arena, path);
    const char *folder = folder_create(parent, err) ? folder_create_temporary(arena, parent, err) : NULL;
    if (!folder)
        return false;
    json_t *record = json_pack("{si sO}", "version", RECORD_VERSION, "toolchain", parts);
    char *text = json_dumps(record, JSON_INDENT(2));
    const char *draft = path_join(arena, folder, "draft");
    bool ok =
        (text || error_no_memory(err)) && file_write(draft, bytes_of_text(text), err) &&
        (link(draft, path) == 0 || errno == EEXIST || error_system(err, errno, "cannot create '%s'", path));
    free(text);
    json_decref(record);
    folder_remove(folder);
    return ok;
}

// A part that only one side uses is no difference: the manifest may have gained a kernel or a target.
static bool compare(json_t *ours, const json_t *theirs, Error *err) {
    size_t differences = 0;
    const char *name;
    json_t *own;
    json_object_foreach(ours, name, own) {
        const json_t *other = json_object_get(theirs, name);
        if (!json_is_string(other) || json_equal(own, other))
            continue;
        if (differences++ == 0)
            (void)error_set(err, "this shard's toolchain differs from the one that the build began with");
        if (differences <= MOST_DIFFERENCES_SHOWN)
            (void)error_note(err, "%s: began with %s, found %s", name, json_string_value(other),
                             json_string_value(own));
    }
    return differences == 0;
}

static bool check_record(const char *path, json_t *parts, Error *err) {
    json_t *record = json_load_file(path, 0, NULL), *recorded;
    int version;
    bool ok = json_unpack(record, "{si so}", "version", &version, "toolchain", &recorded) == 0 &&
                      version == RECORD_VERSION
                  ? compare(parts, recorded, err)
                  : error_set(err, "cannot tell which toolchain the other shards use");
    json_decref(record);
    return ok ||
           error_note(err, "to change the whole build's toolchain, build without --shard or delete '%s'",
                      path);
}

bool shard_toolchain_agree(Variants *variants, const char *output_folder, Error *err) {
    const char *path = record_path(&variants->arena, output_folder);
    json_t *parts = json_object();
    bool ok = describe(parts, variants, err) && record_if_first(&variants->arena, path, parts, err) &&
              check_record(path, parts, err);
    json_decref(parts);
    return ok;
}

void shard_toolchain_forget(const char *output_folder) {
    Arena arena = {0};
    unlink(record_path(&arena, output_folder));
    arena_free(&arena);
}

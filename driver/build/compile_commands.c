#include "build/compile_commands.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/json.h"
#include "base/os/file.h"
#include "base/os/json_file.h"
#include "base/os/path.h"
#include "base/text.h"

// clang's reader refuses unknown keys, so this "output" is what marks an entry as hsacc's.
#define OWN_OUTPUT "hsacc"

static bool add_entry(json_t *entries, Compiler *compiler, const Task *task, size_t index, Error *err) {
    StrList command = {0};
    Arena arena = {0};
    bool ok = task_editor_command(&command, compiler, task, index, err);
    if (ok) {
        const char *file = path_join(&arena, command.items[0], command.items[command.count - 1]);
        const StrList arguments = {.items = command.items + 1, .count = command.count - 1};
        ok = json_object_get(entries, file) ||
             json_object_set_new_nocheck(entries, file,
                                         json_pack("{so so so ss}", "directory", json_text(command.items[0]),
                                                   "arguments", json_text_array(&arguments), "file",
                                                   json_text(file), "output", OWN_OUTPUT)) == 0 ||
             error_no_memory(err);
    }
    arena_free(&arena);
    strlist_free(&command);
    return ok;
}

bool compile_commands_add(json_t *entries, Toolset *toolset, const Task *task, Error *err) {
    Compiler *compiler = toolset_compiler_for(toolset, task, err);
    for (size_t i = 0; compiler && i < task->input_count; i++)
        if (language_is_source(task->inputs[i].language) && !add_entry(entries, compiler, task, i, err))
            return false;
    return compiler != NULL;
}

static bool is_replaced(const json_t *entry, const json_t *entries) {
    const char *output = json_string_value(json_object_get(entry, "output"));
    const char *file = json_string_value(json_object_get(entry, "file"));
    return output && file && text_equal(output, OWN_OUTPUT) && json_object_get(entries, file);
}

static json_t *read_list(const char *path, Error *err) {
    Buffer text = {0};
    json_error_t problem = {0};
    json_t *list = NULL;
    if (!file_exists(path) || file_read_text(&text, path, err)) {
        list = text.size > 0 ? json_loads(buffer_text(&text), 0, &problem) : json_array();
        if (!json_is_array(list)) {
            (void)error_set(err, "'%s' is no list of compile commands%s%s", path, list ? "" : ": ",
                            list ? "" : problem.text);
            (void)error_note(err, "mend or remove it, or name another file");
            json_decref(list);
            list = NULL;
        }
    }
    buffer_free(&text);
    return list;
}

static bool merge(const char *path, json_t *entries, Error *err) {
    json_t *earlier = read_list(path, err), *merged = json_array(), *entry;
    bool has_room = merged != NULL;
    size_t index;
    const char *file;
    json_array_foreach(earlier, index, entry) has_room &=
        is_replaced(entry, entries) || json_array_append(merged, entry) == 0;
    json_object_foreach(entries, file, entry) has_room &= json_array_append(merged, entry) == 0;
    bool ok = earlier && (has_room || error_no_memory(err)) && json_file_write(path, merged, err);
    json_decref(merged);
    json_decref(earlier);
    return ok;
}

// The file is replaced, so the lock is on its folder.
bool compile_commands_merge(const char *path, json_t *entries, Error *err) {
    Arena arena = {0};
    const char *folder = path_folder(&arena, path);
    bool ok = folder_create(folder, err);
    int lock = ok ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (lock >= 0)
        flock(lock, LOCK_EX);
    ok = ok && merge(path, entries, err);
    if (lock >= 0)
        close(lock);
    arena_free(&arena);
    return ok;
}

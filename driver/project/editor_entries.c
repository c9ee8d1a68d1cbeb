#include "project/editor_entries.h"

#include "base/os/path.h"

bool editor_entries_write(Variants *variants, Error *err) {
    json_t *entries = json_object();
    bool ok = true;
    for (size_t i = 0; ok && i < variants->outputs.count; i++) {
        const Output *output = &variants->outputs.items[i];
        if (i > 0 && output->recipe == output[-1].recipe)
            continue;
        Options options = {0};
        Task task = recipe_task(output->recipe, &options, output->first_target);
        ok = output_options(&options, output, err) &&
             compile_commands_add(entries, variants->toolset, &task, err);
        options_free(&options);
    }
    ok = ok &&
         compile_commands_merge(path_join(&variants->arena, variants->manifest.folder, COMPILE_COMMANDS_NAME),
                                entries, err);
    json_decref(entries);
    return ok;
}

#include "options/stored_flags.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"

#include <strings.h>

bool stored_targets_read(TargetList *targets, JsonPlace list, Error *err) {
    for (size_t i = 0; i < json_array_size(list.value); i++) {
        JsonPlace item = json_place_item(list, i);
        if (strcasecmp(json_string_value(item.value), "native") == 0)
            return json_place_error(item, err, "'native' differs from machine to machine") ||
                   error_note(err, "name the GPUs, or give -mcpu=native on the command line");
        if (!target_list_parse(targets, json_string_value(item.value), err))
            return json_place_blame(item, err);
    }
    return true;
}

static bool check_flags_belong(const Options *flags, Error *err) {
    if (flags->targets.count > 0)
        return error_set(err, "a flag names a target") || error_note(err, "list it under \"targets\"");
    if (flags->toolchain)
        return error_set(err, "a flag names a toolchain") ||
               error_note(err, "'hsacc toolchain pin --toolchain=%s' pins it", flags->toolchain);
    if (flags->jobs || flags->verbose || flags->time_report || flags->no_cache || flags->no_shortcuts ||
        flags->ignore_pin || flags->root)
        return error_set(err, "-j, -v, --root, --no-cache, --no-shortcuts, --time-report and --ignore-pin "
                              "cannot be stored") ||
               error_note(err, "give them on the command line");
    return !flags->awaited_bitcode_flag ||
           error_set(err, "-Xclang %s needs -Xclang FILE after it", flags->awaited_bitcode_flag);
}

const char *stored_path(Arena *arena, const char *folder, const char *path) {
    return text_equal(folder, ".") ? path : path_join(arena, folder, path);
}

static void anchor_paths(Options *flags, Arena *arena, const char *folder) {
    for (size_t i = 0; i < flags->paths.count; i++) {
        PathFlag *flag = &flags->paths.items[i];
        const char *anchored = stored_path(arena, folder, flag->path);
        // A forced header that is not there is looked for on the search path.
        if (!path_kind_is_header(flag->kind) || file_exists(anchored))
            flag->path = anchored;
    }
}

bool stored_flags_read(Options *flags, Arena *arena, const char *folder, JsonPlace list, Error *err) {
    StrList arguments = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(list.value); i++) {
        const char *argument = json_string_value(json_array_get(list.value, i));
        strlist_add(&arguments, argument);
        ok = argument[0] != '@' || error_set(err, "'%s' is a response file", argument) ||
             error_note(err, "put its flags in the list");
    }
    const FlagSet set = {options_code_flags, flags};
    ok = ok && flags_parse(&set, 1, arena, &arguments, err) && check_flags_belong(flags, err);
    strlist_free(&arguments);
    anchor_paths(flags, arena, folder);
    return ok || json_place_blame(list, err);
}

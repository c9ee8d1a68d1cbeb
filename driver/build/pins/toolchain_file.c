#include "build/pins/toolchain_file.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "options/stored_flags.h"

#include <stdio.h>

static const JsonKey project_keys[] = {
    {"version", JSON_WHOLE_NUMBER, true},
    {"targets", JSON_TEXTS, false},
    {"code_object_version", JSON_WHOLE_NUMBER, false},
    {"flags", JSON_TEXTS, false},
    {"strict", JSON_SWITCH, false},
    {"toolchains", JSON_LIST, false},
    {0},
};

static const JsonKey pin_keys[] = {
    {"name", JSON_TEXT, true}, {"targets", JSON_TEXTS, false}, {"components", JSON_MAP, true}, {0}};

static const JsonKey component_keys[] = {{"version", JSON_TEXT, false}, {"sha256", JSON_TEXT, true}, {0}};

static const char *text_at(JsonPlace object, const char *key) {
    const char *text = json_string_value(json_object_get(object.value, key));
    return text ? text : "";
}

static bool read_code_object_version(ToolchainFile *project, JsonPlace place, Error *err) {
    if (!place.value)
        return true;
    json_int_t version = json_integer_value(place.value);
    project->flags.code_object_version = (unsigned)version;
    return (version >= 2 && version <= 6) ||
           json_place_error(place, err, "expected 2 to 6, not %lld", version);
}

static bool read_component(ComponentIdentity *identity, JsonPlace place, Error *err) {
    if (!json_place_check(place, component_keys, err))
        return false;
    const char *hex = text_at(place, "sha256");
    size_t digits = sizeof identity->digest.hex - 1;
    if (strlen(hex) != digits || strspn(hex, "0123456789abcdef") != digits)
        return json_place_error(json_place_key(place, "sha256"), err,
                                "expected %zu lower-case hexadecimal digits", digits) ||
               error_note(err, "'hsacc toolchain pin' writes them");
    identity->present = true;
    memcpy(identity->digest.hex, hex, digits + 1);
    (void)snprintf(identity->version, sizeof identity->version, "%s", text_at(place, "version"));
    return true;
}

// An unknown component comes from a later hsacc, unless it is a known one with a slip of the finger.
static bool check_unknown_component(JsonPlace components, const char *name, Error *err) {
    Suggestion suggestion = {.typed = name};
    for (Component known = 0; known < COMPONENT_COUNT; known++)
        if (!json_object_get(components.value, component_name(known)))
            suggestion_offer(&suggestion, component_name(known));
    return !suggestion.best || suggestion.distance > 1 ||
           json_place_error(components, err, "unknown component '%s'", name) ||
           error_note(err, "did you mean '%s'?", suggestion.best);
}

static bool read_pin(Pin *pin, JsonPlace place, Error *err) {
    if (!json_place_check(place, pin_keys, err) ||
        !stored_targets_read(&pin->targets, json_place_key(place, "targets"), err))
        return false;
    pin->name = text_at(place, "name");
    JsonPlace components = json_place_key(place, "components");
    for (void *at = json_object_iter(components.value); at;
         at = json_object_iter_next(components.value, at)) {
        const char *name = json_object_iter_key(at);
        Component component;
        if (!(component_by_name(&component, name)
                  ? read_component(&pin->components[component], json_place_key(components, name), err)
                  : check_unknown_component(components, name, err)))
            return false;
    }
    return pin->components[COMPONENT_COMGR].present ||
           json_place_error(components, err, "the key 'comgr' is missing") ||
           error_note(err, "remove the entry, and let 'hsacc toolchain pin' write it");
}

static bool read_pins(ToolchainFile *project, JsonPlace list, Error *err) {
    for (size_t i = 0; i < json_array_size(list.value); i++) {
        if (!VECTOR_PUSH(&project->pins, (Pin){0}))
            return error_no_memory(err);
        if (!read_pin(&project->pins.items[i], json_place_item(list, i), err))
            return false;
    }
    return true;
}

bool toolchain_file_read(ToolchainFile *project, const char *folder, Error *err) {
    project->folder = arena_text(&project->arena, folder);
    project->path = stored_path(&project->arena, project->folder, TOOLCHAIN_FILE_NAME);
    JsonPlace top;
    bool ok = json_file_read(&top, &project->arena, project->path, TOOLCHAIN_FILE_FORMAT_VERSION, err);
    project->document = top.value;
    project->strict = !json_is_false(json_object_get(top.value, "strict"));
    return ok && json_place_check(top, project_keys, err) &&
           stored_targets_read(&project->targets, json_place_key(top, "targets"), err) &&
           read_code_object_version(project, json_place_key(top, "code_object_version"), err) &&
           stored_flags_read(&project->flags, &project->arena, project->folder, json_place_key(top, "flags"),
                             err) &&
           read_pins(project, json_place_key(top, "toolchains"), err) && arena_check(&project->arena, err);
}

void toolchain_file_free(ToolchainFile *project) {
    for (size_t i = 0; i < project->pins.count; i++)
        VECTOR_FREE(&project->pins.items[i].targets);
    VECTOR_FREE(&project->pins);
    VECTOR_FREE(&project->targets);
    options_free(&project->flags);
    json_decref(project->document);
    arena_free(&project->arena);
}

static bool names_target(const Pin *pin, const Target *target) {
    return target && pin->targets.count > 0 && target_list_picks(&pin->targets, target);
}

bool toolchain_file_pin_applies(const ToolchainFile *project, const Pin *pin, const Target *target) {
    if (pin->targets.count > 0)
        return names_target(pin, target);
    for (size_t i = 0; i < project->pins.count; i++)
        if (names_target(&project->pins.items[i], target))
            return false;
    return true;
}

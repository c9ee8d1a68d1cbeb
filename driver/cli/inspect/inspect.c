// hsacc inspect FILE...

#include "cli/commands.h"
#include "cli/print.h"

#include "base/text.h"
#include "inspect/argument_struct.h"
#include "inspect/image_facts.h"
#include "inspect/input_files.h"

typedef struct {
    StrList files;
    TargetList picked; // -mcpu
    const char *device, *runtime, *emit;
    bool list, json;
} Settings;

static const Flag flags[] = {
    {"", FLAG_OPERAND, flag_add_to_list, offsetof(Settings, files), NULL, NULL},
    {"--list", FLAG_ALONE, flag_set_true, offsetof(Settings, list), NULL,
     "one line per object, without its kernels"},
    {"-mcpu", FLAG_EQUALS, flag_add_targets, offsetof(Settings, picked), "TARGET,...",
     "show only the objects for these targets"},
    {"--for", FLAG_EQUALS, flag_set_text, offsetof(Settings, device), "DEVICE",
     "say which entry that device gets; fail when none fits, or HIP refuses it"},
    {"--runtime", FLAG_EQUALS, flag_set_text, offsetof(Settings, runtime), "NAME",
     "say whether rocm-MAJOR.MINOR or mgpusim can load the file"},
    {"--emit", FLAG_EQUALS, flag_set_text, offsetof(Settings, emit), "c|go",
     "print each kernel's argument struct"},
    {"--json", FLAG_ALONE, flag_set_true, offsetof(Settings, json), NULL, "print JSON"},
    {0},
};

static const Usage usage = {
    "hsacc inspect [FLAG...] FILE...",
    "Lists the GPU code in code objects, bundles, host objects, archives, libraries and programs.",
    "hsacc inspect --for=gfx90a:sramecc+:xnack- librocrand.so"};

typedef struct {
    const Settings *settings;
    Target device;
    Runtime runtime;
    Questions questions;
    StructWriter structs;
    size_t shown;
    // For the file at hand.
    const char *file;
    size_t matched, groups, groups_without_fit, refused_by_runtime, refused_by_hip;
} Inspection;

// Objects are printed as they are read, so that a large library needs little memory.
static bool print_object(Inspection *inspection, const ImageFacts *facts, Error *err) {
    Buffer text = {0};
    if (inspection->settings->json) {
        json_t *object = image_facts_json(facts);
        char *dumped = json_dumps(object, JSON_INDENT(2));
        buffer_printf(&text, "%s\n%s", inspection->shown > 0 ? "," : "{\"version\": 1, \"objects\": [",
                      dumped ? dumped : "");
        text.failed |= !dumped;
        free(dumped);
        json_decref(object);
    } else {
        buffer_add_text(&text, inspection->shown > 0 && inspection->questions.with_kernels ? "\n" : "");
        image_facts_add_text(&text, facts);
    }
    inspection->shown++;
    bool ok = buffer_check(&text, err) && print_output(buffer_bytes(&text), err);
    buffer_free(&text);
    return ok;
}

static bool show_image(Inspection *inspection, const ImageGroup *group, const Image *image,
                       const Image *chosen, Error *err) {
    // With a device, only the entry that it gets has to be loadable.
    bool counts = !inspection->questions.device || image == chosen;
    ImageFacts facts;
    bool ok = image_facts_gather(&facts, inspection->file, group, image, chosen, &inspection->questions, err);
    inspection->refused_by_runtime += counts && facts.problems.count > 0;
    inspection->refused_by_hip += facts.refusals.count > 0 && !inspection->settings->emit;
    if (ok && !inspection->settings->emit)
        ok = print_object(inspection, &facts, err);
    else if (ok && counts && image->kind == IMAGE_CODE_OBJECT)
        ok = struct_writer_add(&inspection->structs, &image->object, &facts.metadata, err);
    image_facts_free(&facts);
    return ok;
}

static bool show_group(void *context, const ImageGroup *group, Error *err) {
    Inspection *inspection = context;
    const Image *chosen = inspection->questions.device ? select_image(group, &inspection->device) : NULL;
    inspection->groups++;
    inspection->groups_without_fit += inspection->questions.device && !chosen;
    for (size_t i = 0; i < group->count; i++) {
        if (!target_list_picks(&inspection->settings->picked, &group->images[i].target))
            continue;
        inspection->matched++;
        if (!show_image(inspection, group, &group->images[i], chosen, err))
            return false;
    }
    return true;
}

static bool conclude(const Inspection *inspection, Error *err) {
    const char *device = inspection->settings->device;
    if (inspection->matched == 0)
        return error_set(err, "it has no code for the targets that -mcpu names") ||
               error_note(err, "'hsacc inspect --list' shows what it has");
    if (inspection->groups_without_fit > 0) {
        if (inspection->groups == 1)
            (void)error_set(err, "nothing in it fits %s", device);
        else
            (void)error_set(err, "%zu of its %zu bundles have nothing that fits %s",
                            inspection->groups_without_fit, inspection->groups, device);
        return error_note(err, "build it with -mcpu=%s", target_id(&inspection->device).text);
    }
    if (inspection->refused_by_hip > 0)
        return error_set(err, "HIP cannot load the code that %s gets", device);
    return inspection->refused_by_runtime == 0 ||
           error_set(err, "%s cannot load it", inspection->runtime.name) ||
           error_note(err, "compiling with --runtime=%s picks the form that it needs",
                      inspection->runtime.name);
}

static bool inspect_file(Inspection *inspection, const char *path, Error *err) {
    inspection->file = path;
    inspection->matched = inspection->groups = inspection->groups_without_fit =
        inspection->refused_by_runtime = inspection->refused_by_hip = 0;
    return input_walk(path, show_group, inspection, err) &&
           (conclude(inspection, err) || error_context(err, "%s", path));
}

static bool prepare(Inspection *inspection, const Settings *settings, Error *err) {
    if (settings->files.count == 0)
        return error_usage(err, "no input files") || error_note(err, "usage: %s", usage.synopsis);
    if (settings->emit && (settings->json || settings->list))
        return error_usage(err, "--emit prints source code, and cannot be combined with --json or --list");
    // A question gets its answer without pages of kernels, which JSON keeps.
    bool asks = (settings->device || settings->runtime) && !settings->json && !settings->emit;
    inspection->questions =
        (Questions){settings->device ? &inspection->device : NULL,
                    settings->runtime ? &inspection->runtime : NULL, !settings->list && !asks};
    if (settings->device && !target_parse(&inspection->device, settings->device, err))
        return false;
    if (settings->device && target_is_generic(&inspection->device))
        return error_usage(err, "--for names a device, and %s is a family", settings->device);
    return (!settings->runtime || runtime_parse(&inspection->runtime, settings->runtime, err)) &&
           (!settings->emit || struct_language_parse(&inspection->structs.language, settings->emit, err));
}

static ExitStatus inspect_files(Inspection *inspection) {
    Error err;
    ExitStatus status = EXIT_OK;
    for (size_t i = 0; i < inspection->settings->files.count; i++) {
        if (inspect_file(inspection, inspection->settings->files.items[i], &err))
            continue;
        fflush(stdout);
        status = finish(false, &err);
    }
    if (inspection->settings->json && inspection->shown > 0)
        puts("\n]}");
    bool printed = print_output(buffer_bytes(&inspection->structs.text), &err);
    return printed ? status : finish(false, &err);
}

ExitStatus command_inspect(const StrList *arguments) {
    Settings settings = {0};
    Error err;
    Inspection inspection = {.settings = &settings};
    bool ok =
        COMMAND_PARSE(&usage, arguments, &err, {flags, &settings}) && prepare(&inspection, &settings, &err);
    ExitStatus status = ok ? inspect_files(&inspection) : finish(false, &err);
    struct_writer_free(&inspection.structs);
    VECTOR_FREE(&settings.picked);
    strlist_free(&settings.files);
    return status;
}

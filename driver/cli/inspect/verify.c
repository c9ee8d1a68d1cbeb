// hsacc verify FILE

#include "cli/commands.h"
#include "cli/print.h"
#include "cli/signals.h"

#include "base/json.h"
#include "inspect/input_files.h"
#include "verify/verify.h"

typedef struct {
    StrList files;
    TargetList picked; // -mcpu
    VerifyOptions options;
    bool json;
} Settings;

static const Flag flags[] = {
    {"", FLAG_OPERAND, flag_add_to_list, offsetof(Settings, files), NULL, NULL},
    {"-mcpu", FLAG_EQUALS, flag_add_targets, offsetof(Settings, picked), "TARGET,...", "only these entries"},
    {"--root", FLAG_EQUALS, flag_set_text, offsetof(Settings, options.root), "FOLDER",
     "where the sources are"},
    {"--outside", FLAG_EQUALS, flag_add_to_list, offsetof(Settings, options.outside), "PATH",
     "what <outside-1> stands for; repeat it for the next"},
    {"--toolchain", FLAG_EQUALS, flag_set_text, offsetof(Settings, options.toolchain), "NAME|PREFIX",
     "the default is one with the recorded identity"},
    {"--trust-flags", FLAG_ALONE, flag_set_true, offsetof(Settings, options.trust_flags), NULL,
     "accept recorded flags that might write files or load code"},
    {"--json", FLAG_ALONE, flag_set_true, offsetof(Settings, json), NULL, "print JSON"},
    {0},
};

static const Usage usage = {
    "hsacc verify [FLAG...] FILE",
    "Rebuilds each code object in a file from its record, without the cache, and compares.\n"
    "Exits with 0 when all are identical, 1 when something changed, 2 when it could not compare.",
    "hsacc verify gemm.hsaco --root=kernels"};

typedef struct {
    const Settings *settings;
    json_t *objects;
    size_t verified;
    bool differs;
} Report;

static bool verify_image(Report *report, const Image *image, Error *err) {
    const char *file = report->settings->files.items[0];
    TargetText target = target_id(&image->target);
    StrList changes = {0};
    Buffer log = {0};
    bool ok = image->kind == IMAGE_CODE_OBJECT
                  ? verify_code_object(&changes, &log, image->bytes, file, &report->settings->options, err)
                  : error_set(err, "%s has no build record", image_kind_name(image->kind));
    print_messages(buffer_text(&log));
    report->differs |= changes.count > 0;
    if (ok && report->settings->json) {
        json_t *object = json_pack("{so sb so}", "target", json_text(target.text), "identical",
                                   changes.count == 0, "changes", json_text_array(&changes));
        ok = json_array_append_new(report->objects, object) == 0 || error_no_memory(err);
    } else if (ok) {
        print_line("%s: %s: %s", file, target.text, changes.count > 0 ? "differs" : "identical");
        for (size_t i = 0; i < changes.count; i++)
            print_line("  %s", changes.items[i]);
    }
    buffer_free(&log);
    strlist_free(&changes);
    return ok || error_context(err, "%s: %s", file, target.text);
}

static bool verify_group(void *context, const ImageGroup *group, Error *err) {
    Report *report = context;
    for (size_t i = 0; i < group->count; i++) {
        if (!target_list_picks(&report->settings->picked, &group->images[i].target))
            continue;
        report->verified++;
        if (!verify_image(report, &group->images[i], err))
            return false;
    }
    return true;
}

static bool verify_file(Report *report, Error *err) {
    const Settings *settings = report->settings;
    if (settings->files.count != 1)
        return error_usage(err, "verify takes one file, but got %zu", settings->files.count) ||
               error_note(err, "usage: %s", usage.synopsis);
    const char *file = settings->files.items[0];
    if (!signals_defer(err) || !input_walk(file, verify_group, report, err))
        return false;
    if (report->verified == 0)
        return error_set(err, "%s has no such code to verify", file) ||
               error_note(err, "'hsacc inspect --list' shows what it has");
    return !settings->json || print_json(json_pack("{si so sb sO}", "version", 1, "file", json_text(file),
                                                   "identical", !report->differs, "objects", report->objects),
                                         err);
}

ExitStatus command_verify(const StrList *arguments) {
    Settings settings = {0};
    Error err;
    Report report = {.settings = &settings, .objects = json_array()};
    bool ok = COMMAND_PARSE(&usage, arguments, &err, {flags, &settings}) && verify_file(&report, &err);
    json_decref(report.objects);
    VECTOR_FREE(&settings.picked);
    strlist_free(&settings.options.outside);
    strlist_free(&settings.files);
    return finish_comparison(ok, report.differs, &err);
}

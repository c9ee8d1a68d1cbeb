// hsacc extract

#include "cli/commands.h"
#include "cli/print.h"
#include "cli/signals.h"

#include "base/json.h"
#include "base/text.h"
#include "inspect/extract.h"

typedef struct {
    ExtractRequest request;
    bool json;
} Settings;

static const Flag flags[] = {
    {"", FLAG_OPERAND, flag_add_to_list, offsetof(Settings, request.files), NULL, NULL},
    {"-o", FLAG_JOINED, flag_set_text, offsetof(Settings, request.folder), "FOLDER", "where to write"},
    {"-mcpu", FLAG_EQUALS, flag_add_targets, offsetof(Settings, request.targets), "TARGET,...",
     "only these: gfx906, gfx90a:xnack-"},
    {"--offload-arch", FLAG_EQUALS, flag_add_targets, offsetof(Settings, request.targets), "TARGET",
     "the same as -mcpu"},
    {"--json", FLAG_ALONE, flag_set_true, offsetof(Settings, json), NULL, "list the written files as JSON"},
    {0},
};

static const Usage usage = {
    "hsacc extract FILE... -o FOLDER [FLAG...]",
    "Writes out the GPU code in bundles, objects, archives, libraries and programs, as NAME.TARGET.hsaco.",
    "hsacc extract libgemm.so -mcpu=gfx906 -o kernels"};

static bool check_request(const ExtractRequest *request, Error *err) {
    if (!strlist_check(&request->files, err))
        return false;
    if (request->files.count == 0)
        return error_usage(err, "no input files") || error_note(err, "for example: %s", usage.example);
    if (!request->folder || !*request->folder || text_equal(request->folder, "-"))
        return error_usage(err, "extract needs a folder to write to") ||
               error_note(err, "name one with -o; '-o .' is the current folder");
    return true;
}

static bool print_document(const Extraction *extraction, Error *err) {
    json_t *objects = json_array();
    for (size_t i = 0; i < extraction->files.count; i++) {
        const ExtractedFile *file = &extraction->files.items[i];
        json_array_append_new(
            objects, json_pack("{so so so so ss so sI}", "path", json_text(file->path), "file",
                               json_text(file->file), "place", json_text(file->place), "entry",
                               json_text(file->entry), "kind", image_kind_name(file->kind), "target",
                               json_text(target_id(&file->target).text), "size", (json_int_t)file->size));
    }
    return print_json(json_pack("{si so}", "version", 1, "objects", objects), err);
}

ExitStatus command_extract(const StrList *arguments) {
    Settings settings = {0};
    Error err;
    Extraction extraction = {0};
    bool ok = COMMAND_PARSE(&usage, arguments, &err, {flags, &settings}) &&
              check_request(&settings.request, &err) && signals_defer(&err) &&
              extract_files(&extraction, &settings.request, &err) &&
              (!settings.json || print_document(&extraction, &err));
    extraction_free(&extraction);
    strlist_free(&settings.request.files);
    VECTOR_FREE(&settings.request.targets);
    return finish(ok, &err);
}

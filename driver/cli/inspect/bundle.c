// hsacc bundle

#include "cli/commands.h"
#include "cli/print.h"
#include "cli/signals.h"

#include "base/os/file.h"
#include "base/text.h"
#include "inspect/bundle_files.h"

typedef struct {
    StrList files;
    const char *output;
    bool compress;
} Settings;

static const Flag flags[] = {
    {"", FLAG_OPERAND, flag_add_to_list, offsetof(Settings, files), NULL, NULL},
    {"-o", FLAG_JOINED, flag_set_text, offsetof(Settings, output), "FILE",
     "the bundle; - is standard output"},
    {"--offload-compress", FLAG_ALONE, flag_set_true, offsetof(Settings, compress), NULL,
     "compress it, for ROCm 6.2 and later"},
    {0},
};

static const Usage usage = {
    "hsacc bundle FILE... -o FILE [FLAG...]",
    "Joins code objects and bundles into one bundle. The files name their own targets.",
    "hsacc bundle gemm.gfx906.hsaco gemm.gfx1030.hsaco -o gemm.hipfb"};

static bool check_settings(const Settings *settings, Error *err) {
    if (!strlist_check(&settings->files, err))
        return false;
    if (settings->files.count == 0)
        return error_usage(err, "no input files") || error_note(err, "for example: %s", usage.example);
    if (!settings->output || !*settings->output)
        return error_usage(err, "the bundle needs a name") || error_note(err, "give it one with -o");
    return text_equal(settings->output, "-") ||
           file_check_not_overwritten(&settings->files, settings->output, err);
}

static bool write_bundle(const char *path, Bytes bundle, Error *err) {
    return text_equal(path, "-") ? print_output(bundle, err)
                                 : signals_defer(err) && file_write(path, bundle, err);
}

ExitStatus command_bundle(const StrList *arguments) {
    Settings settings = {0};
    Error err;
    Buffer bundle = {0};
    bool ok = COMMAND_PARSE(&usage, arguments, &err, {flags, &settings}) && check_settings(&settings, &err) &&
              bundle_files(&bundle, &settings.files, settings.compress, &err) &&
              write_bundle(settings.output, buffer_bytes(&bundle), &err);
    buffer_free(&bundle);
    strlist_free(&settings.files);
    return finish(ok, &err);
}

// hsacc targets

#include "cli/commands.h"
#include "cli/print.h"
#include "cli/signals.h"

#include "base/json.h"
#include "build/pins/toolset.h"

typedef struct {
    const char *toolchain;
    bool json;
} Settings;

static const Flag flags[] = {
    {"--toolchain", FLAG_EQUALS, flag_set_text, offsetof(Settings, toolchain), "NAME|PREFIX",
     "the toolchain to ask"},
    {"--json", FLAG_ALONE, flag_set_true, offsetof(Settings, json), NULL, "print JSON"},
    {0},
};

static const Usage usage = {
    "hsacc targets [FLAG...]",
    "Lists the GPU targets, and which of them the toolchain can build.\n"
    "Without --toolchain, a target that goes to another toolchain shows that one's name.",
    "hsacc targets --toolchain=/opt/rocm"};

static const char *feature_names(const Processor *processor) {
    static const char *const names[] = {"", "xnack", "sramecc", "sramecc xnack"};
    return names[processor->flags & (PROCESSOR_XNACK | PROCESSOR_SRAMECC)];
}

// The toolchain that a command with the same --toolchain would build it with, or NULL.
static const CompilerInfo *find_builder(Toolset *toolset, const Processor *processor) {
    Target target;
    Error ignored;
    Compiler *compiler = target_parse(&target, processor->name, &ignored)
                             ? toolset_compiler(toolset, &target, &ignored)
                             : NULL;
    return compiler && compiler_knows(compiler_info(compiler), processor->name) ? compiler_info(compiler)
                                                                                : NULL;
}

static json_t *json_words(const char *text) {
    StrList words = {0};
    strlist_split(&words, text, " ");
    json_t *array = json_text_array(&words);
    strlist_free(&words);
    return array;
}

static bool print_document(Toolset *toolset, const CompilerInfo *info, Error *err) {
    json_t *targets = json_array();
    const Processor *processor;
    for (size_t i = 0; (processor = processor_at(i)); i++) {
        const CompilerInfo *builder = find_builder(toolset, processor);
        json_array_append_new(
            targets, json_pack("{ss sb so? so ss? so ss}", "name", processor->name, "supported",
                               compiler_knows(info, processor->name), "built_by",
                               builder ? json_text(builder->toolchain.name) : NULL, "features",
                               json_words(feature_names(processor)), "generic", processor->generic, "aliases",
                               json_words(processor->aliases), "products", processor->products));
    }
    for (size_t i = 0; i < info->processors.count; i++)
        if (!processor_by_name(info->processors.items[i]))
            json_array_append_new(targets, json_pack("{so sb}", "name", json_text(info->processors.items[i]),
                                                     "supported", true));
    return print_json(json_pack("{si so so}", "version", 1, "toolchain", json_text(info->toolchain.name),
                                "targets", targets),
                      err);
}

static void print_row(const char *name, const char *supported, const char *features, const char *generic,
                      const char *products) {
    Buffer row = {0};
    buffer_printf(&row, "%-16s %-9s %-14s %-16s %s", name, supported, features, generic, products);
    while (row.size > 0 && row.data[row.size - 1] == ' ')
        buffer_truncate(&row, row.size - 1);
    puts(buffer_text(&row));
    buffer_free(&row);
}

static bool print_table(Toolset *toolset, const CompilerInfo *info) {
    printf("Targets of %s\n\n", info->title);
    print_row("TARGET", "SUPPORTED", "FEATURES", "GENERIC", "PRODUCTS");
    const Processor *processor;
    for (size_t i = 0; (processor = processor_at(i)); i++) {
        const CompilerInfo *builder = find_builder(toolset, processor);
        print_row(processor->name,
                  !builder          ? "no"
                  : builder == info ? "yes"
                                    : builder->toolchain.name,
                  feature_names(processor), processor->generic ? processor->generic : "",
                  processor->products);
    }
    for (size_t i = 0; i < info->processors.count; i++)
        if (!processor_by_name(info->processors.items[i]))
            print_row(info->processors.items[i], "yes", "", "", "");
    return true;
}

ExitStatus command_targets(const StrList *arguments) {
    Settings settings = {0};
    Error err;
    bool ok = COMMAND_PARSE(&usage, arguments, &err, {flags, &settings}) && signals_defer(&err);
    Toolset *toolset =
        ok ? toolset_open(NULL, &(Options){.toolchain = settings.toolchain}, NULL, &err) : NULL;
    Compiler *compiler = toolset ? toolset_compiler(toolset, NULL, &err) : NULL;
    ok = compiler && (settings.json ? print_document(toolset, compiler_info(compiler), &err)
                                    : print_table(toolset, compiler_info(compiler)));
    toolset_close(toolset);
    return finish(ok, &err);
}

// hsacc toolchain list | check | install NAME | export NAME FOLDER

#include "cli/build/toolchain_flags.h"
#include "cli/commands.h"
#include "cli/print.h"
#include "cli/signals.h"

#include "base/json.h"
#include "base/os/interrupt.h"
#include "base/os/process.h"
#include "base/text.h"
#include "build/pins/toolset.h"
#include "build/toolchain_check.h"
#include "options/options.h"
#include "toolchain/find/toolchain_parts.h"
#include "toolchain/identity.h"
#include "toolchain/quirks.h"

#include <errno.h>
#include <unistd.h>

static const Usage usage = {
    "hsacc toolchain list | pin | show | check | install NAME | export NAME FOLDER [FLAG...]",
    "  list    shows the toolchains found; * marks the one in use\n"
    "  pin     writes toolchain.json (see its --help)\n"
    "  show    shows the defaults and toolchains that apply to a source (see its --help)\n"
    "  check   compiles a probe in each language, and says what is missing\n"
    "  install adds a toolchain, without root: rocm-7.0 from Debian, or rocm-6.3 from conda-forge\n"
    "  export  copies the packages of rocm-7.0 into a folder, to install from without a network",
    "hsacc toolchain list -v\n"
    "  hsacc toolchain check --toolchain=/opt/rocm\n"
    "  hsacc toolchain install rocm-7.0"};

static void print_identity(const ToolchainIdentity *identity) {
    for (Component component = 0; component < COMPONENT_COUNT; component++) {
        const ComponentIdentity *part = &identity->components[component];
        const char *absent = component == COMPONENT_SYSTEM_HEADERS ? "the host's" : "missing";
        printf("    %-17s %s\n", component_name(component), part->present ? part->digest.hex : absent);
    }
}

static void list_one(json_t *listed, const ToolchainSettings *settings, const Toolchain *toolchain,
                     bool selected) {
    Error err;
    Compiler *compiler = compiler_open(toolchain, &err);
    const CompilerInfo *info = compiler ? compiler_info(compiler) : NULL;
    ToolchainIdentity identity;
    bool identify = settings->json || settings->verbose;
    bool ok = compiler && (!identify || compiler_identify_set(&identity, compiler, ALL_COMPONENTS, &err));
    if (settings->json)
        json_array_append_new(
            listed,
            json_pack("{so so so ss? ss? sb so* so*}", "name", json_text(toolchain->name), "prefix",
                      json_text(toolchain->prefix), "library", json_text(toolchain->library), "comgr_version",
                      info ? info->comgr_version : NULL, "llvm_version", info ? info->llvm_version : NULL,
                      "selected", selected, "identity", ok ? identity_to_json(&identity) : NULL, "error",
                      ok ? NULL : json_text(err.message)));
    else
        printf("%c %-14s %-6s %-8s %s\n", selected ? '*' : ' ', toolchain->name,
               info ? info->comgr_version : "?", info ? info->llvm_version : "?", toolchain->prefix);
    if (ok && settings->verbose && !settings->json)
        print_identity(&identity);
    if (!ok && !settings->json)
        print_warning("%s", err.message);
    compiler_close(compiler);
}

static bool list(ToolchainSettings *settings, Error *err) {
    ToolchainList found = {0};
    Toolchain selected;
    if (!toolchain_select(&selected, &settings->arena, settings->toolchain, err))
        return false;
    bool ok = toolchain_discover(&found, &settings->arena, err);
    json_t *listed = json_array();
    if (!settings->json)
        printf("  %-14s %-6s %-8s %s\n", "NAME", "COMGR", "LLVM", "PREFIX");
    list_one(listed, settings, &selected, true);
    for (size_t i = 0; ok && i < found.count; i++)
        if (!text_equal(found.items[i].name, selected.name))
            list_one(listed, settings, &found.items[i], false);
    ok = ok && interrupt_check(err) &&
         (!settings->json || print_json(json_pack("{si sO}", "version", 1, "toolchains", listed), err));
    json_decref(listed);
    VECTOR_FREE(&found);
    return ok;
}

static json_t *report_parts(const CompilerInfo *info, bool as_json) {
    Arena arena = {0};
    const struct {
        const char *key, *label, *path;
    } parts[] = {
        {"library", "comgr", info->toolchain.library},
        {"device_libraries", "device libraries", info->library_folder},
        {"clang_headers", "clang's headers", info->resource_folder},
        {"hip_headers", info->hip_headers == HIP_HEADERS_BUILT_IN ? "hiprtc's header" : "HIP's headers",
         info->hip_folder},
        {"spirv_translator", "SPIR-V translator", toolchain_parts_translator(&arena, info)},
    };
    json_t *document = json_pack("{si so}", "version", 1, "toolchain", json_text(info->toolchain.name));
    if (!as_json)
        puts(info->title);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        json_object_set_new(document, parts[i].key, parts[i].path ? json_text(parts[i].path) : json_null());
        if (!as_json)
            printf("  %-18s %s\n", parts[i].label, parts[i].path ? parts[i].path : "missing");
    }
    arena_free(&arena);
    return document;
}

// Neither is a failure: builds only take longer, or another way.
static void report_limits(json_t *document, Compiler *compiler, const ToolchainSettings *settings) {
    StrList slow = {0}, quirks = {0};
    Error why;
    if (!compiler_info(compiler)->prepared_lasts)
        strlist_add(&slow, "the cache folder cannot be written");
    for (size_t i = 0; i < CUT_LIBRARY_COUNT && compiler_info(compiler)->prepared_lasts; i++)
        if (!compiler_cutter(compiler, i, &why))
            strlist_add(&slow, why.message);
    for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++)
        if (has_quirk(compiler_info(compiler), quirk))
            strlist_add(&quirks, quirk_reason(quirk));
    json_object_set_new(document, "shortcuts_not_taken", json_text_array(&slow));
    json_object_set_new(document, "quirks", json_text_array(&quirks));
    for (size_t i = 0; !settings->json && i < slow.count; i++)
        printf("  %-18s %s\n", "no shortcut", slow.items[i]);
    for (size_t i = 0; !settings->json && settings->verbose && i < quirks.count; i++)
        printf("  %-18s %s\n", "worked around", quirks.items[i]);
    strlist_free(&quirks);
    strlist_free(&slow);
}

static bool run_probe(json_t *results, Compiler *compiler, size_t index, const Target *target, bool as_json) {
    Error err;
    bool ok = toolchain_probe_run(compiler, index, target, &err);
    json_array_append_new(results, json_pack("{ss sb so* so*}", "language", toolchain_probe_name(index), "ok",
                                             ok, "error", ok ? NULL : json_text(err.message), "note",
                                             ok ? NULL : json_text(err.note)));
    if (!as_json)
        printf("  %-18s %s%s\n", toolchain_probe_name(index), ok ? "ok" : "FAILED: ", ok ? "" : err.message);
    for (Bytes line, rest = bytes_of_text(ok || as_json ? "" : err.note); text_next_line(&line, &rest);)
        printf("  %-18s %.*s\n", "", (int)line.size, line.data);
    return ok;
}

static bool check(ToolchainSettings *settings, Error *err) {
    Target target;
    if (!target_parse(&target, settings->target ? settings->target : "gfx906", err))
        return false;
    Toolset *toolset = toolset_open(NULL, &(Options){.toolchain = settings->toolchain}, NULL, err);
    Compiler *compiler = toolset ? toolset_compiler(toolset, &target, err) : NULL;
    if (!compiler) {
        toolset_close(toolset);
        return false;
    }
    json_t *document = report_parts(compiler_info(compiler), settings->json);
    json_t *results = json_array();
    size_t failed = 0;
    for (size_t i = 0; i < toolchain_probe_count(); i++)
        failed += !run_probe(results, compiler, i, &target, settings->json);
    json_object_set_new(document, "probes", results);
    report_limits(document, compiler, settings);
    bool ok = interrupt_check(err) && (!settings->json || print_json(json_incref(document), err));
    json_decref(document);
    toolset_close(toolset);
    return ok && (failed == 0 || error_set(err, "%zu of %zu probes failed", failed, toolchain_probe_count()));
}

static bool become_installer(ToolchainSettings *settings, const StrList *arguments, Error *err) {
    const char *program = process_find_helper(&settings->arena, "hsacc-install", err);
    if (!program)
        return false;
    StrList words = {0};
    strlist_add(&words, program);
    strlist_add_list(&words, arguments);
    if (strlist_check(&words, err) && execv(program, words.items) != 0)
        (void)error_system(err, errno, "cannot start '%s'", program);
    strlist_free(&words);
    return false;
}

static bool dispatch(ToolchainSettings *settings, const StrList *arguments, Error *err) {
    static const struct {
        const char *name;
        bool (*run)(ToolchainSettings *, Error *); // NULL for the installer's
        size_t operands;
    } verbs[] = {{"list", list, 0}, {"check", check, 0}, {"install", NULL, 1}, {"export", NULL, 2}};
    const char *verb = settings->operands.count > 0 ? settings->operands.items[0] : "list";
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (!text_equal(verb, verbs[i].name))
            continue;
        if (settings->operands.count > verbs[i].operands + 1)
            return error_usage(err, "unexpected argument '%s'",
                               settings->operands.items[verbs[i].operands + 1]) ||
                   error_note(err, "a toolchain is chosen with --toolchain=NAME");
        return verbs[i].run ? signals_defer(err) && verbs[i].run(settings, err)
                            : become_installer(settings, arguments, err);
    }
    return error_usage(err, "unknown command 'toolchain %s'", verb) ||
           error_note(err, "usage: %s", usage.synopsis);
}

ExitStatus command_toolchain(const StrList *arguments) {
    // These take the compile flags, so they parse for themselves.
    size_t at = command_find_verb(arguments);
    const char *verb = at < arguments->count ? arguments->items[at] : "";
    if (text_equal(verb, "pin") || text_equal(verb, "show"))
        return command_run_without(text_equal(verb, "pin") ? command_toolchain_pin : command_toolchain_show,
                                   arguments, at);
    ToolchainSettings settings = {0};
    Error err;
    bool ok = COMMAND_PARSE(&usage, arguments, &err, {toolchain_flags, &settings}) &&
              dispatch(&settings, arguments, &err);
    toolchain_settings_free(&settings);
    return finish(ok, &err);
}

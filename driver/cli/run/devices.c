// hsacc devices

#include "cli/commands.h"
#include "cli/device_flag.h"
#include "cli/print.h"
#include "cli/run/self_test.h"

#include "base/json.h"
#include "base/text.h"
#include "runner/device_choice.h"

#include <inttypes.h>

typedef struct {
    bool json, self_test;
    const char *report;
    Options options;
} Settings;

#define AT(field) offsetof(Settings, field)

static const Flag flags[] = {
    {"--json", FLAG_ALONE, flag_set_true, AT(json), NULL, "print JSON"},
    {"--self-test", FLAG_ALONE, flag_set_true, AT(self_test), NULL,
     "run hsacc's own kernels on each kind of GPU and on the simulator, and compare"},
    {"--report", FLAG_EQUALS, flag_set_text, AT(report), "FILE",
     "where --self-test writes its report (default: " SELF_TEST_REPORT ")"},
    {"--toolchain", FLAG_EQUALS, flag_set_text, AT(options.toolchain), "NAME|PREFIX",
     "the toolchain whose ROCr and compiler to use"},
    {"--no-cache", FLAG_ALONE, flag_set_true, AT(options.no_cache), NULL, NULL},
    {0},
};

static const Usage usage = {"hsacc devices [--json] [--self-test [--report=FILE]]",
                            "Lists the GPUs that can run kernels, or says why there are none.",
                            "hsacc devices"};

static void list_simulated(StrList *names) {
    const Processor *processor;
    for (size_t i = 0; (processor = processor_at(i)); i++) {
        Target target;
        Error unused;
        if (target_parse(&target, processor->name, &unused) && !target_is_generic(&target) &&
            sim_supports(&target, &unused))
            strlist_add(names, processor->name);
    }
}

static json_t *list_gpus(void) {
    json_t *gpus = json_array();
    const GpuInfo *gpu;
    for (size_t i = 0; (gpu = gpu_info(i)); i++)
        json_array_append_new(
            gpus, json_pack("{sI so so ss sb sI sI sb}", "index", (json_int_t)i, "name",
                            json_text(gpu->device.name), "product", json_text(gpu->product), "target",
                            target_id(&gpu->device.target).text, "simulated", gpu->device.simulated,
                            "compute_units", (json_int_t)gpu->compute_units, "memory_bytes",
                            (json_int_t)gpu->memory_size, "pcie_atomics", !gpu->device.lacks_host_atomics));
    return gpus;
}

static bool print_document(const StrList *simulated, const Error *problem, Error *err) {
    const char *runtime = gpu_runtime_path();
    return print_json(json_pack("{si so so so so}", "version", 1, "runtime",
                                runtime ? json_text(runtime) : json_null(), "gpus", list_gpus(), "problem",
                                problem ? json_text(problem->message) : json_null(), "simulator_targets",
                                json_text_array(simulated)),
                      err);
}

static bool print_list(const StrList *simulated, const Error *problem, Error *err) {
    Buffer out = {0};
    const GpuInfo *gpu;
    for (size_t i = 0; (gpu = gpu_info(i)); i++)
        buffer_printf(&out, "%s: %s, %u compute units, %" PRIu64 " MiB%s\n", gpu->device.name,
                      target_id(&gpu->device.target).text, gpu->compute_units, gpu->memory_size >> 20,
                      gpu->device.lacks_host_atomics ? ", no PCIe atomics" : "");
    if (problem) {
        buffer_printf(&out, "GPUs: none\n  %s\n", problem->message);
        Bytes notes = bytes_of_text(problem->note);
        for (Bytes line; text_next_line(&line, &notes);)
            buffer_printf(&out, "  %.*s\n", (int)line.size, (const char *)line.data);
    }
    if (gpu_runtime_path())
        buffer_printf(&out, "ROCr: %s\n", gpu_runtime_path());
    buffer_add_text(&out, "simulator: ");
    strlist_join(&out, simulated, " ");
    buffer_add_text(&out, "\n");
    bool ok = buffer_check(&out, err) && print_output(buffer_bytes(&out), err);
    buffer_free(&out);
    return ok;
}

static bool report(bool json, Error *err) {
    size_t count;
    Error cause;
    const Error *problem = gpu_count(&count, &cause) ? NULL : &cause;
    StrList simulated = {0};
    list_simulated(&simulated);
    bool ok =
        strlist_check(&simulated, err) && (json ? print_document : print_list)(&simulated, problem, err);
    strlist_free(&simulated);
    return ok;
}

static bool check_toolchain(const char *choice, Error *err) {
    Arena arena = {0};
    Toolchain toolchain;
    bool ok = !choice || toolchain_select(&toolchain, &arena, choice, err);
    arena_free(&arena);
    return ok;
}

ExitStatus command_devices(const StrList *arguments) {
    Settings settings = {0};
    Error err;
    bool ok = COMMAND_PARSE(&usage, arguments, &err, {flags, &settings}) &&
              (settings.self_test || !settings.report || error_usage(&err, "--report needs --self-test")) &&
              check_toolchain(settings.options.toolchain, &err);
    if (!ok)
        return finish(false, &err);
    device_flag_prepare(settings.options.toolchain);
    if (settings.self_test)
        return run_self_test(&settings.options, list_gpus(), settings.report, settings.json);
    return finish(report(settings.json, &err), &err);
}

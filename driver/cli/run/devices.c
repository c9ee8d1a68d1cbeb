// hsacc devices

#include "cli/commands.h"
#include "cli/print.h"

#include "base/json.h"
#include "base/text.h"
#include "runner/device_choice.h"

#include <inttypes.h>

static const Flag flags[] = {
    {"--json", FLAG_ALONE, flag_set_true, 0, NULL, "print JSON"},
    {0},
};

static const Usage usage = {"hsacc devices [--json]",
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

static bool print_document(const StrList *simulated, const Error *problem, Error *err) {
    json_t *gpus = json_array();
    const GpuInfo *gpu;
    for (size_t i = 0; (gpu = gpu_info(i)); i++)
        json_array_append_new(gpus, json_pack("{sI so so ss sb sI sI}", "index", (json_int_t)i, "name",
                                              json_text(gpu->device.name), "product", json_text(gpu->product),
                                              "target", target_id(&gpu->device.target).text, "simulated",
                                              gpu->device.simulated, "compute_units",
                                              (json_int_t)gpu->compute_units, "memory_bytes",
                                              (json_int_t)gpu->memory_size));
    const char *runtime = gpu_runtime_path();
    return print_json(json_pack("{si so so so so}", "version", 1, "runtime",
                                runtime ? json_text(runtime) : json_null(), "gpus", gpus, "problem",
                                problem ? json_text(problem->message) : json_null(), "simulator_targets",
                                json_text_array(simulated)),
                      err);
}

static bool print_list(const StrList *simulated, const Error *problem, Error *err) {
    Buffer out = {0};
    const GpuInfo *gpu;
    for (size_t i = 0; (gpu = gpu_info(i)); i++)
        buffer_printf(&out, "%s: %s, %u compute units, %" PRIu64 " MiB\n", gpu->device.name,
                      target_id(&gpu->device.target).text, gpu->compute_units, gpu->memory_size >> 20);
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

ExitStatus command_devices(const StrList *arguments) {
    bool json = false;
    Error err;
    bool ok = COMMAND_PARSE(&usage, arguments, &err, {flags, &json}) && report(json, &err);
    return finish(ok, &err);
}

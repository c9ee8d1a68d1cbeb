#include "project/index.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "project/resources.h"

bool output_is_built(const Output *output) {
    return output->state == OUTPUT_CURRENT || output->state == OUTPUT_BUILT;
}

Bytes output_usage(const Output *output) {
    return output_is_built(output) && output->record ? output->record->usage : (Bytes){0};
}

const char *output_status(const Output *output) {
    if (!output_is_built(output))
        return output->state == OUTPUT_FAILED ? "failed" : "pending";
    return budget_holds(&output->recipe->kernel->budget, output_usage(output)) ? "ok" : "over-budget";
}

static json_t *parameters_json(const Output *output) {
    const Matrix *matrix = &output->recipe->kernel->matrix;
    json_t *parameters = json_object();
    for (size_t i = 0; i < matrix->axes.count; i++) {
        const Axis *axis = &matrix->axes.items[i];
        json_object_set(parameters, axis->name,
                        json_array_get(axis->values, matrix_choice(matrix, output->variant, i)));
    }
    return parameters;
}

static json_t *targets_json(const Output *output) {
    json_t *targets = json_array();
    for (size_t i = 0; i < output->target_count; i++)
        json_array_append_new(
            targets, json_string(target_id(&output->recipe->targets->items[output->first_target + i]).text));
    return targets;
}

static json_t *broken_limits_json(const Budget *budget, const KernelResources *usage) {
    json_t *limits = json_object();
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        if (budget_is_broken(budget, usage, resource))
            json_object_set_new(limits, budget_key(resource), json_integer(budget->limits[resource]));
    return limits;
}

static json_t *kernels_json(const OutputRecord *record, const Budget *budget) {
    json_t *kernels = json_array();
    Bytes rest = record ? record->usage : (Bytes){0};
    for (KernelResources usage; resources_next(&usage, &rest);) {
        json_t *kernel =
            json_pack("{so so}", "name", json_text(usage.kernel), "target", json_text(usage.target));
        for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
            json_object_set_new(kernel, resource_name(resource), json_integer(usage.amounts[resource]));
        json_object_set_new(kernel, "dynamic_stack", json_boolean(usage.uses_dynamic_stack));
        json_object_set_new(kernel, "over_budget", broken_limits_json(budget, &usage));
        json_array_append_new(kernels, kernel);
    }
    return kernels;
}

static json_t *output_json(const Output *output) {
    const OutputRecord *record = output->record;
    return json_pack("{ss ss so so ss ss? so so}", "file", output->name, "name", output->recipe->kernel->name,
                     "parameters", parameters_json(output), "targets", targets_json(output), "status",
                     output_status(output), "sha256", record ? record->sha256.hex : NULL, "size",
                     record ? json_integer((json_int_t)record->size) : json_null(), "kernels",
                     kernels_json(record, &output->recipe->kernel->budget));
}

static int add_piece(const char *text, size_t size, void *out) {
    buffer_add(out, text, size);
    return 0;
}

// One output to a line, so that two indexes can be compared with diff, and no large document is held.
static void add_index(Buffer *out, const Variants *variants) {
    buffer_printf(out, "{\"version\": %d, \"outputs\": [", INDEX_VERSION);
    for (size_t i = 0; i < variants->outputs.count; i++) {
        json_t *entry = output_json(&variants->outputs.items[i]);
        buffer_add_text(out, i > 0 ? ",\n  " : "\n  ");
        out->failed |= json_dump_callback(entry, add_piece, out, 0) != 0;
        json_decref(entry);
    }
    buffer_add_text(out, "\n]}\n");
}

static Digest index_key(const Variants *variants) {
    Hasher hasher = hasher_start();
    for (size_t i = 0; i < variants->manifest.kernels.count; i++) {
        const Budget *budget = &variants->manifest.kernels.items[i].budget;
        for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
            hasher_add_number(&hasher, budget->is_limited[resource] ? "limit" : "free",
                              budget->limits[resource]);
    }
    for (size_t i = 0; i < variants->outputs.count; i++) {
        const Output *output = &variants->outputs.items[i];
        const Matrix *matrix = &output->recipe->kernel->matrix;
        hasher_add_text(&hasher, output->name, output->key.hex);
        hasher_add_text(&hasher, output_status(output), output->record ? output->record->sha256.hex : "");
        // 8 and "8" build alike, but are listed as written.
        for (size_t axis = 0; axis < matrix->axes.count; axis++)
            hasher_add_number(&hasher, "type",
                              json_typeof(json_array_get(matrix->axes.items[axis].values,
                                                         matrix_choice(matrix, output->variant, axis))));
    }
    return hasher_finish(&hasher);
}

bool index_write(const Variants *variants, Journal *journal, Error *err) {
    OutputRecord wanted = {.name = INDEX_FILE_NAME, .key = index_key(variants)};
    const OutputRecord *present = journal_find(journal, wanted.name);
    if (present && text_equal(present->key.hex, wanted.key.hex))
        return true;
    Buffer content = {0};
    add_index(&content, variants);
    bool ok = buffer_check(&content, err) && journal_write_file(journal, wanted, buffer_bytes(&content), err);
    buffer_free(&content);
    return ok;
}

bool index_mark_pending(const Variants *variants, Journal *journal, Error *err) {
    Arena arena = {0};
    bool is_there = file_exists(path_join(&arena, journal_output_folder(journal), INDEX_FILE_NAME));
    arena_free(&arena);
    return !is_there || index_write(variants, journal, err);
}

#include "gates/baseline.h"

#include "base/text.h"
#include "project/index.h"

#include <stdlib.h>

enum { MOST_NAMED = 5 }; // of the new outputs, and of those that are gone

// Keys that a later release adds to version 1 are passed over.
static bool read_kernel(KernelResources *usage, Arena *arena, json_t *entry) {
    const char *name = NULL;
    const char *target = NULL;
    int dynamic_stack = 0;
    if (json_unpack(entry, "{ss ss sb}", "name", &name, "target", &target, "dynamic_stack", &dynamic_stack))
        return false;
    *usage = (KernelResources){.kernel = arena_text(arena, name),
                               .target = arena_text(arena, target),
                               .uses_dynamic_stack = dynamic_stack};
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        if (!amount_from_json(&usage->amounts[resource], json_object_get(entry, resource_name(resource))))
            return false;
    return true;
}

static bool read_output(BaselineOutput *output, Arena *arena, JsonPlace place, Error *err) {
    const char *file = json_string_value(json_object_get(place.value, "file"));
    JsonPlace list = json_place_key(place, "kernels");
    if (!file || !json_is_array(list.value))
        return json_place_error(place, err, "expected \"file\" and a list of \"kernels\"");
    size_t count = json_array_size(list.value);
    KernelResources *kernels = arena_alloc(arena, count + 1, sizeof *kernels);
    if (!kernels)
        return error_no_memory(err);
    for (size_t i = 0; i < count; i++)
        if (!read_kernel(&kernels[i], arena, json_array_get(list.value, i)))
            return json_place_error(json_place_item(list, i), err, "a name or a figure is missing or wrong");
    *output = (BaselineOutput){arena_text(arena, file), kernels, count};
    return true;
}

static int compare_files(const void *a, const void *b) {
    return strcmp(((const BaselineOutput *)a)->file, ((const BaselineOutput *)b)->file);
}

static bool read_outputs(Baseline *baseline, JsonPlace top, Error *err) {
    JsonPlace list = json_place_key(top, "outputs");
    if (!json_is_array(list.value))
        return json_place_error(top, err, "it has no list of \"outputs\"");
    baseline->count = json_array_size(list.value);
    baseline->outputs = arena_alloc(&baseline->arena, baseline->count + 1, sizeof *baseline->outputs);
    if (!baseline->outputs)
        return error_no_memory(err);
    for (size_t i = 0; i < baseline->count; i++)
        if (!read_output(&baseline->outputs[i], &baseline->arena, json_place_item(list, i), err))
            return false;
    qsort(baseline->outputs, baseline->count, sizeof *baseline->outputs, compare_files);
    return arena_check(&baseline->arena, err);
}

bool baseline_read(Baseline *baseline, const char *index_path, Error *err) {
    JsonPlace top;
    bool ok = json_file_read(&top, &baseline->arena, index_path, INDEX_VERSION, err) &&
              read_outputs(baseline, top, err);
    bool is_newer = json_integer_value(json_object_get(top.value, "version")) > INDEX_VERSION;
    json_decref(top.value);
    if (!ok && !is_newer) {
        *err->note = '\0'; // its advice is for files that people write
        (void)error_note(err, "a baseline is the " INDEX_FILE_NAME " that an earlier build wrote");
    }
    return ok || error_context(err, "cannot use the baseline");
}

void baseline_free(Baseline *baseline) {
    arena_free(&baseline->arena);
}

static void compare_kernel(StrList *lines, const char *file, const KernelResources *old,
                           const KernelResources *now) {
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        if (amount_is_worse(resource, now->amounts[resource], old->amounts[resource]))
            strlist_addf(lines, "worse: %s: %s [%s]: %s %u -> %u", file, now->kernel, now->target,
                         resource_name(resource), old->amounts[resource], now->amounts[resource]);
    if (now->uses_dynamic_stack && !old->uses_dynamic_stack)
        strlist_addf(lines, "worse: %s: %s [%s]: now has a dynamic stack", file, now->kernel, now->target);
}

static void compare_output(StrList *lines, const BaselineOutput *old, const Output *output) {
    Bytes rest = output_usage(output);
    for (KernelResources now; resources_next(&now, &rest);)
        for (size_t i = 0; i < old->kernel_count; i++)
            if (text_equal(old->kernels[i].kernel, now.kernel) &&
                text_equal(old->kernels[i].target, now.target))
                compare_kernel(lines, output->name, &old->kernels[i], &now);
}

bool baseline_compare(StrList *lines, const Baseline *baseline, const Variants *variants, Error *err) {
    bool *is_kept = calloc(baseline->count + 1, sizeof *is_kept);
    if (!is_kept)
        return error_no_memory(err);
    size_t compared = 0;
    size_t worse = 0;
    size_t added = 0;
    size_t gone = 0;
    for (size_t i = 0; i < variants->outputs.count; i++) {
        const Output *output = &variants->outputs.items[i];
        const BaselineOutput *old = bsearch(&(BaselineOutput){.file = output->name}, baseline->outputs,
                                            baseline->count, sizeof *old, compare_files);
        if (!old) {
            if (added++ < MOST_NAMED)
                strlist_addf(lines, "new: %s", output->name);
            continue;
        }
        is_kept[old - baseline->outputs] = true;
        size_t before = lines->count;
        compare_output(lines, old, output);
        compared += old->kernel_count > 0 && output_usage(output).size > 0;
        worse += lines->count > before;
    }
    for (size_t i = 0; i < baseline->count; i++)
        if (!is_kept[i] && gone++ < MOST_NAMED)
            strlist_addf(lines, "gone: %s", baseline->outputs[i].file);
    strlist_addf(lines, "baseline: %zu compared, %zu worse, %zu new, %zu gone", compared, worse, added, gone);
    free(is_kept);
    return strlist_check(lines, err);
}

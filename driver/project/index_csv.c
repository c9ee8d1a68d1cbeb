// The index as a table, after RFC 4180.

#include "project/index.h"

#include "base/text.h"

static const char *const first_columns[] = {"file", "name", "status", "target", "kernel"};
static const char *const last_columns[] = {"dynamic_stack", "size", "sha256"};

// Each cell is followed by a comma. An apostrophe keeps a spreadsheet from running text as a formula.
static void add_text_cell(Buffer *out, const char *text) {
    char first = text[strspn(text, " \t\r\n")];
    bool is_quoted = strpbrk(text, "\",;\t\r\n");
    buffer_add_text(out, is_quoted ? "\"" : "");
    buffer_add_text(out, first && strchr("=+-@", first) ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            buffer_add_char(out, '"');
        buffer_add_char(out, *text);
    }
    buffer_add_text(out, is_quoted ? "\"," : ",");
}

static void end_row(Buffer *out) {
    if (out->size > 0)
        buffer_truncate(out, out->size - 1);
    buffer_add_text(out, "\r\n");
}

static void add_header(Buffer *out, const StrList *parameters) {
    for (size_t i = 0; i < COUNT_OF(first_columns); i++)
        add_text_cell(out, first_columns[i]);
    for (size_t i = 0; i < parameters->count; i++) {
        const char *name = parameters->items[i];
        bool is_taken = false;
        for (size_t k = 0; k < COUNT_OF(first_columns); k++)
            is_taken |= text_equal(name, first_columns[k]);
        for (size_t k = 0; k < COUNT_OF(last_columns); k++)
            is_taken |= text_equal(name, last_columns[k]);
        for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
            is_taken |= text_equal(name, resource_name(resource));
        buffer_printf(out, "%s%s,", is_taken ? "parameter " : "", name);
    }
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
        add_text_cell(out, resource_name(resource));
    for (size_t i = 0; i < COUNT_OF(last_columns); i++)
        add_text_cell(out, last_columns[i]);
    end_row(out);
}

static void add_parameter_cell(Buffer *out, const Output *output, const char *name) {
    const Matrix *matrix = &output->recipe->kernel->matrix;
    for (size_t i = 0; i < matrix->axes.count; i++) {
        const Axis *axis = &matrix->axes.items[i];
        if (!text_equal(axis->name, name))
            continue;
        size_t choice = matrix_choice(matrix, output->variant, i);
        if (json_is_string(json_array_get(axis->values, choice)))
            add_text_cell(out, axis->texts[choice]);
        else
            buffer_printf(out, "%s,", axis->texts[choice]);
        return;
    }
    add_text_cell(out, "");
}

// `usage` is NULL for the one row of an output that has no kernels.
static void add_row(Buffer *out, const Output *output, const KernelResources *usage,
                    const StrList *parameters) {
    add_text_cell(out, output->name);
    add_text_cell(out, output->recipe->kernel->name);
    add_text_cell(out, output_status(output));
    TargetText only = target_id(&output->recipe->targets->items[output->first_target]);
    add_text_cell(out, usage ? usage->target : output->target_count == 1 ? only.text : "");
    add_text_cell(out, usage ? usage->kernel : "");
    for (size_t i = 0; i < parameters->count; i++)
        add_parameter_cell(out, output, parameters->items[i]);
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        if (usage)
            buffer_printf(out, "%u", usage->amounts[resource]);
        buffer_add_char(out, ',');
    }
    add_text_cell(out, !usage ? "" : usage->uses_dynamic_stack ? "true" : "false");
    if (output->record)
        buffer_printf(out, "%llu,%s,", (unsigned long long)output->record->size, output->record->sha256.hex);
    else
        buffer_add_text(out, ",,");
    end_row(out);
}

void index_add_csv(Buffer *out, const Variants *variants) {
    StrList parameters = {0};
    for (size_t i = 0; i < variants->manifest.kernels.count; i++) {
        const Matrix *matrix = &variants->manifest.kernels.items[i].matrix;
        for (size_t axis = 0; axis < matrix->axes.count; axis++)
            strlist_add_unique(&parameters, matrix->axes.items[axis].name);
    }
    add_header(out, &parameters);
    for (size_t i = 0; i < variants->outputs.count; i++) {
        const Output *output = &variants->outputs.items[i];
        Bytes rest = output->record ? output->record->usage : (Bytes){0};
        if (rest.size == 0)
            add_row(out, output, NULL, &parameters);
        for (KernelResources usage; resources_next(&usage, &rest);)
            add_row(out, output, &usage, &parameters);
    }
    out->failed |= parameters.failed;
    strlist_free(&parameters);
}

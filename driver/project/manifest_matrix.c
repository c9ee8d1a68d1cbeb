// A kernel's matrix of macros, and the combinations that it leaves out.

#include "project/manifest.h"

#include "base/text.h"

// A number with a fraction is refused, as JSON does not keep how it was spelled.
static const char *value_text(JsonPlace place, Error *err) {
    if (json_is_integer(place.value))
        return arena_printf(place.arena, "%lld", json_integer_value(place.value));
    if (json_is_boolean(place.value))
        return json_is_true(place.value) ? "1" : "0";
    const char *text = json_string_value(place.value);
    if (text && !strpbrk(text, "\r\n"))
        return text;
    (void)json_place_error(place, err, "expected a whole number, true, false or one line of text");
    if (json_is_real(place.value))
        (void)error_note(err, "put it in quotes, as in \"0.5f\"");
    return NULL;
}

static bool is_macro_name(const char *name) {
    Bytes rest = bytes_of_text(name);
    Bytes word;
    return !is_digit(*name) && text_next_word(&word, &rest) && word.size == strlen(name);
}

static bool read_axis(Axis *axis, JsonPlace list, Error *err) {
    if (!is_macro_name(axis->name))
        return json_place_error(list, err, "'%s' is not a macro's name", axis->name) ||
               error_note(err, "write the name alone, without -D");
    axis->values = list.value;
    axis->count = json_array_size(list.value);
    if (axis->count == 0)
        return json_place_error(list, err, "expected a list of values, such as [8, 16]");
    if (!(axis->texts = arena_alloc(list.arena, axis->count, sizeof *axis->texts)))
        return error_no_memory(err);
    for (size_t i = 0; i < axis->count; i++)
        if (!(axis->texts[i] = value_text(json_place_item(list, i), err)))
            return false;
    return true;
}

static bool read_axes(Matrix *matrix, JsonPlace place, Error *err) {
    matrix->size = 1;
    for (void *at = json_object_iter(place.value); at; at = json_object_iter_next(place.value, at)) {
        Axis axis = {.name = json_object_iter_key(at)};
        if (!read_axis(&axis, json_place_key(place, axis.name), err))
            return false;
        if (axis.count > MOST_OUTPUTS / matrix->size)
            return json_place_error(place, err, "it has more than %d combinations", MOST_OUTPUTS) ||
                   error_note(err, "split it into kernels with smaller matrices");
        matrix->size *= axis.count;
        if (!VECTOR_PUSH(&matrix->axes, axis))
            return error_no_memory(err);
    }
    return true;
}

static bool find_axis(size_t *index, const Matrix *matrix, JsonPlace rule, const char *name, Error *err) {
    Suggestion suggestion = {.typed = name};
    for (*index = 0; *index < matrix->axes.count; ++*index) {
        if (text_equal(matrix->axes.items[*index].name, name))
            return true;
        suggestion_offer(&suggestion, matrix->axes.items[*index].name);
    }
    return json_place_error(rule, err, "the matrix has no '%s'", name) ||
           (suggestion.best && error_note(err, "did you mean '%s'?", suggestion.best));
}

static bool mark_value(bool *matches, const Axis *axis, JsonPlace place, Error *err) {
    const char *text = value_text(place, err);
    if (!text)
        return false;
    for (size_t i = 0; i < axis->count; i++) {
        if (text_equal(axis->texts[i], text)) {
            matches[i] = true;
            return true;
        }
    }
    return json_place_error(place, err, "%s is never %s in the matrix", axis->name, text);
}

// One value, or a list of them.
static const bool *read_matches(const Axis *axis, JsonPlace place, Error *err) {
    if (json_is_array(place.value) && json_array_size(place.value) == 0) {
        (void)json_place_error(place, err, "the list is empty, so the rule would exclude nothing");
        return NULL;
    }
    bool *matches = arena_alloc(place.arena, axis->count, sizeof *matches);
    bool ok =
        matches ? json_is_array(place.value) || mark_value(matches, axis, place, err) : error_no_memory(err);
    for (size_t i = 0; ok && i < json_array_size(place.value); i++)
        ok = mark_value(matches, axis, json_place_item(place, i), err);
    return ok ? matches : NULL;
}

static bool read_exclusion(Matrix *matrix, JsonPlace rule, Error *err) {
    if (json_object_size(rule.value) == 0)
        return json_place_error(rule, err, "expected macros with their values, such as {\"TILE\": 8}");
    Exclusion exclusion = {arena_alloc(rule.arena, matrix->axes.count + 1, sizeof *exclusion.matches)};
    if (!exclusion.matches)
        return error_no_memory(err);
    for (void *at = json_object_iter(rule.value); at; at = json_object_iter_next(rule.value, at)) {
        const char *name = json_object_iter_key(at);
        size_t axis;
        if (!find_axis(&axis, matrix, rule, name, err) ||
            !(exclusion.matches[axis] =
                  read_matches(&matrix->axes.items[axis], json_place_key(rule, name), err)))
            return false;
    }
    return VECTOR_PUSH(&matrix->exclusions, exclusion) || error_no_memory(err);
}

bool matrix_read(Matrix *matrix, JsonPlace kernel, Error *err) {
    JsonPlace rules = json_place_key(kernel, "exclude");
    bool ok = read_axes(matrix, json_place_key(kernel, "matrix"), err);
    for (size_t i = 0; ok && i < json_array_size(rules.value); i++)
        ok = read_exclusion(matrix, json_place_item(rules, i), err);
    return ok;
}

size_t matrix_choice(const Matrix *matrix, size_t variant, size_t axis) {
    for (size_t later = matrix->axes.count - 1; later > axis; later--)
        variant /= matrix->axes.items[later].count;
    return variant % matrix->axes.items[axis].count;
}

static bool rule_matches(const Matrix *matrix, const Exclusion *rule, size_t variant) {
    for (size_t axis = 0; axis < matrix->axes.count; axis++)
        if (rule->matches[axis] && !rule->matches[axis][matrix_choice(matrix, variant, axis)])
            return false;
    return true;
}

bool matrix_excludes(const Matrix *matrix, size_t variant) {
    for (size_t i = 0; i < matrix->exclusions.count; i++)
        if (rule_matches(matrix, &matrix->exclusions.items[i], variant))
            return true;
    return false;
}

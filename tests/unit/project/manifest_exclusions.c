// Random matrices and rules, against trying each rule on each variant.
#include "scratch.h"

#include "base/random.h"
#include "project/manifest.h"

enum { MOST_AXES = 6, MOST_VALUES = 4, MOST_RULES = 12 };

typedef struct {
    size_t axis_count;
    size_t value_counts[MOST_AXES];
    size_t rule_count;
    unsigned masks[MOST_RULES][MOST_AXES]; // a bit for each value that matches; 0 where the axis is not named
} Sample;

static uint64_t random_state;

static size_t below(size_t bound) {
    return random_next(&random_state) % bound;
}

// With its axes in reverse, and values in any order and more than once.
static json_t *make_rule(Sample *sample, size_t number) {
    json_t *rule = json_object();
    for (size_t axis = sample->axis_count; axis-- > 0;) {
        if (below(3) == 0 && (axis > 0 || json_object_size(rule) > 0))
            continue;
        json_t *list = json_array();
        for (size_t left = below(2) ? 1 : 1 + below(MOST_VALUES); left > 0; left--) {
            size_t value = below(sample->value_counts[axis]);
            sample->masks[number][axis] |= 1U << value;
            json_array_append_new(list, json_integer((json_int_t)value));
        }
        json_object_set(rule, (char[]){(char)('A' + axis), 0},
                        json_array_size(list) == 1 ? json_array_get(list, 0) : list);
        json_decref(list);
    }
    return rule;
}

static json_t *make_kernel(Sample *sample) {
    *sample = (Sample){.axis_count = 1 + below(MOST_AXES), .rule_count = below(MOST_RULES + 1)};
    json_t *axes = json_object(), *rules = json_array();
    for (size_t axis = 0; axis < sample->axis_count; axis++) {
        json_t *values = json_array();
        sample->value_counts[axis] = 1 + below(MOST_VALUES);
        for (size_t value = 0; value < sample->value_counts[axis]; value++)
            json_array_append_new(values, json_integer((json_int_t)value));
        json_object_set_new(axes, (char[]){(char)('A' + axis), 0}, values);
    }
    for (size_t i = 0; i < sample->rule_count; i++)
        json_array_append_new(rules, make_rule(sample, i));
    return json_pack("{so so}", "matrix", axes, "exclude", rules);
}

static bool any_rule_matches(const Sample *sample, const Matrix *matrix, size_t variant) {
    for (size_t i = 0; i < sample->rule_count; i++) {
        bool matches = true;
        for (size_t axis = sample->axis_count, rest = variant; axis-- > 0;
             rest /= sample->value_counts[axis]) {
            size_t value = rest % sample->value_counts[axis];
            assert_int_equal(matrix_choice(matrix, variant, axis), value);
            matches &= sample->masks[i][axis] == 0 || (sample->masks[i][axis] >> value & 1);
        }
        if (matches)
            return true;
    }
    return false;
}

TEST(a_variant_is_left_out_when_any_rule_matches) {
    size_t outcomes[2] = {0};
    for (int round = 0; round < 2000; round++) {
        Sample sample;
        Arena arena = {0};
        Matrix matrix = {0};
        Error err;
        JsonPlace kernel = {make_kernel(&sample), MANIFEST_FILE_NAME, "", &arena};
        if (!matrix_read(&matrix, kernel, &err))
            fail_msg("%s", err.message);
        bool *excluded = matrix_find_excluded(&matrix, &err);
        assert_non_null(excluded);
        for (size_t variant = 0; variant < matrix.size; variant++) {
            assert_int_equal(excluded[variant], any_rule_matches(&sample, &matrix, variant));
            outcomes[excluded[variant]]++;
        }
        free(excluded);
        matrix_free(&matrix);
        json_decref(kernel.value);
        arena_free(&arena);
    }
    assert_true(outcomes[false] > 10000 && outcomes[true] > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_variant_is_left_out_when_any_rule_matches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

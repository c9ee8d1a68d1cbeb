#include "unit.h"

#include "base/bytes.h"
#include "base/text.h"
#include "sim/sim.h"

// A prefix in the table of machines must not take in a new processor unnoticed.
TEST(only_modelled_processors_are_simulated) {
    StrList modelled = {0};
    strlist_split(
        &modelled,
        "gfx803 gfx900 gfx902 gfx904 gfx906 gfx908 gfx909 gfx90a gfx90c gfx940 gfx941 gfx942 gfx950 "
        "gfx1010 gfx1011 gfx1012 gfx1013 gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036 "
        "gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 gfx1154 gfx1200 gfx1201 "
        "gfx9-generic gfx9-4-generic gfx10-1-generic gfx10-3-generic gfx11-generic gfx12-generic",
        " ");
    const Processor *processor;
    for (size_t i = 0; (processor = processor_at(i)); i++) {
        Target target;
        Error err;
        assert_true(target_parse(&target, processor->name, &err));
        bool simulated = sim_supports(&target, &err);
        if (simulated != strlist_contains(&modelled, processor->name))
            fail_msg("%s is %s", processor->name, simulated ? "simulated" : "refused");
        if (!simulated)
            assert_contains(err.message, processor->name);
    }
    strlist_free(&modelled);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_modelled_processors_are_simulated)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "cli/check_flags.h"

#include "base/text.h"

static bool add_check(unsigned *enabled, const char *name) {
    unsigned named = 0;
    for (Check check = 0; check < CHECK_COUNT; check++)
        if (text_equal(name, check_name(check)) || text_equal(name, "all"))
            named |= 1U << check;
    *enabled |= named;
    return named != 0;
}

static bool refuse_check(const char *name, Error *err) {
    return error_usage(
        err, "--check takes all, or a list of race, uninit, barrier, waitcnt and bounds; not '%s'", name);
}

static bool add_checks(void *context, const Flag *flag, const char *value, Error *err) {
    (void)flag;
    CheckSettings *settings = context;
    StrList names = {0};
    strlist_split(&names, value, ",");
    bool ok = strlist_check(&names, err) && (names.count > 0 || refuse_check(value, err));
    for (size_t i = 0; ok && i < names.count; i++)
        ok = add_check(&settings->checks.enabled, names.items[i]) || refuse_check(names.items[i], err);
    strlist_free(&names);
    return ok;
}

static bool set_schedule(void *context, const Flag *flag, const char *value, Error *err) {
    CheckSettings *settings = context;
    settings->checks.shuffles = text_equal(value, "random");
    return settings->checks.shuffles || error_usage(err, "%s takes random, not '%s'", flag->spelling, value);
}

static bool set_seed(void *context, const Flag *flag, const char *value, Error *err) {
    CheckSettings *settings = context;
    settings->has_seed = true;
    return text_to_unsigned(&settings->checks.seed, value, INT64_MAX) ||
           error_usage(err, "%s takes a number from 0 to 2^63 - 1, not '%s'", flag->spelling, value);
}

const Flag check_flags[] = {
    {"--check", FLAG_EQUALS, add_checks, 0, "all|LIST",
     "search for bugs: race, uninit, barrier, waitcnt, bounds"},
    {"--schedule", FLAG_EQUALS, set_schedule, 0, "random", "shuffle the order of waves and work-groups"},
    {"--seed", FLAG_EQUALS, set_seed, 0, "N", "which random schedule; the default is 0"},
    {0},
};

bool check_flags_settle(DeviceChoice *device, const CheckSettings *settings, Error *err) {
    const SimChecks *checks = &settings->checks;
    if (settings->has_seed && !checks->shuffles)
        return error_usage(err, "--seed needs --schedule=random");
    if (!device || (!checks->enabled && !checks->shuffles))
        return true;
    if (*device == CHOOSE_GPU)
        return error_usage(err, "%s needs the simulator, so it cannot go with --device=gpu",
                           checks->enabled ? "--check" : "--schedule");
    *device = CHOOSE_SIMULATOR;
    return true;
}

#include "project/budget.h"

#include "project/trial.h"

#define COUNT_KEY(id, name) {"max_" #name, JSON_WHOLE_NUMBER, false},

static const JsonKey keys[(size_t)RESOURCE_COUNT + COUNTED_KINDS + 1] = {
    [RESOURCE_VGPRS] = {"max_vgprs", JSON_WHOLE_NUMBER, false},
    [RESOURCE_AGPRS] = {"max_agprs", JSON_WHOLE_NUMBER, false},
    [RESOURCE_SGPRS] = {"max_sgprs", JSON_WHOLE_NUMBER, false},
    [RESOURCE_SPILLS] = {"max_spills", JSON_WHOLE_NUMBER, false},
    [RESOURCE_LDS] = {"max_lds", JSON_WHOLE_NUMBER, false},
    [RESOURCE_SCRATCH] = {"max_scratch", JSON_WHOLE_NUMBER, false},
    [RESOURCE_OCCUPANCY] = {"min_occupancy", JSON_WHOLE_NUMBER, false},
    FOR_EACH_COUNT(COUNT_KEY)};

const char *budget_key(Resource resource) {
    return keys[resource].name;
}

const char *budget_count_key(Counted counted) {
    return keys[(size_t)RESOURCE_COUNT + counted].name;
}

static bool read_count_limits(Budget *budget, JsonPlace place, Error *err) {
    for (Counted counted = 0; counted < COUNTED_KINDS; counted++) {
        JsonPlace limit = json_place_key(place, budget_count_key(counted));
        if (!limit.value)
            continue;
        if (json_integer_value(limit.value) < 0)
            return json_place_error(limit, err, "expected a number from 0 up");
        budget->count_limits.of[counted] = (uint64_t)json_integer_value(limit.value);
        budget->is_count_limited[counted] = true;
    }
    return true;
}

bool budget_read(Budget *budget, JsonPlace place, Error *err) {
    if (!place.value)
        return true;
    if (!json_place_check(place, keys, err))
        return false;
    for (Resource resource = 0; resource < RESOURCE_COUNT; resource++) {
        JsonPlace limit = json_place_key(place, budget_key(resource));
        if (!limit.value)
            continue;
        if (!amount_from_json(&budget->limits[resource], limit.value))
            return json_place_error(limit, err, "expected a number from 0 to %u", UINT32_MAX);
        budget->is_limited[resource] = true;
    }
    return read_count_limits(budget, place, err);
}

bool budget_is_broken(const Budget *budget, const KernelResources *usage, Resource resource) {
    return budget->is_limited[resource] &&
           (amount_is_worse(resource, usage->amounts[resource], budget->limits[resource]) ||
            (resource == RESOURCE_SCRATCH && usage->uses_dynamic_stack));
}

bool budget_holds(const Budget *budget, Bytes entries) {
    for (KernelResources usage; resources_next(&usage, &entries);)
        for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
            if (budget_is_broken(budget, &usage, resource))
                return false;
    return true;
}

bool budget_limits_counts(const Budget *budget) {
    return memchr(budget->is_count_limited, true, COUNTED_KINDS) != NULL;
}

bool budget_count_is_broken(const Budget *budget, const Counts *counts, Counted counted) {
    return budget->is_count_limited[counted] && counts->of[counted] > budget->count_limits.of[counted];
}

bool budget_counts_hold(const Budget *budget, Bytes trial) {
    Bytes rest = trial_entries(trial);
    for (TrialEntry entry; trial_next(&entry, &rest);)
        for (Counted counted = 0; !entry.is_summary && counted < COUNTED_KINDS; counted++)
            if (budget_count_is_broken(budget, &entry.counts, counted))
                return false;
    return true;
}

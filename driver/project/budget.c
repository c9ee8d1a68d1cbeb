#include "project/budget.h"

static const JsonKey keys[RESOURCE_COUNT + 1] = {
    [RESOURCE_VGPRS] = {"max_vgprs", JSON_WHOLE_NUMBER, false},
    [RESOURCE_AGPRS] = {"max_agprs", JSON_WHOLE_NUMBER, false},
    [RESOURCE_SGPRS] = {"max_sgprs", JSON_WHOLE_NUMBER, false},
    [RESOURCE_SPILLS] = {"max_spills", JSON_WHOLE_NUMBER, false},
    [RESOURCE_LDS] = {"max_lds", JSON_WHOLE_NUMBER, false},
    [RESOURCE_SCRATCH] = {"max_scratch", JSON_WHOLE_NUMBER, false},
    [RESOURCE_OCCUPANCY] = {"min_occupancy", JSON_WHOLE_NUMBER, false},
};

const char *budget_key(Resource resource) {
    return keys[resource].name;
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
    return true;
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

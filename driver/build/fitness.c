#include "build/fitness.h"

static bool reads_hip(Demand *demand) {
    bool found = false;
    for (size_t i = 0; demand->task && i < demand->task->input_count; i++) {
        const Input *input = &demand->task->inputs[i];
        found |= input->language == LANGUAGE_HIP;
        if (input->language == LANGUAGE_HIP && !demand->is_surveyed)
            hip_survey_add(&demand->survey, demand->task->options, input);
    }
    demand->is_surveyed = true;
    return found;
}

Fitness fitness_of(const CompilerInfo *info, Demand *demand) {
    if (demand->target && !compiler_knows(info, demand->target->name))
        return (Fitness){0};
    Fitness fitness = {.knows_target = true, .has_whole_hip = true};
    for (size_t i = 0; !info->resource_folder && demand->task && i < demand->task->input_count; i++)
        fitness.missing_headers += language_is_source(demand->task->inputs[i].language);
    if (reads_hip(demand)) {
        fitness.missing_headers += hip_survey_count_missing(&demand->survey, demand->task->options, info);
        fitness.has_whole_hip = info->hip_headers == HIP_HEADERS_INSTALLED;
    }
    return fitness;
}

bool fitness_suffices(Fitness fitness) {
    return fitness.knows_target && fitness.missing_headers == 0;
}

bool fitness_beats(Fitness rival, Fitness best) {
    if (!rival.knows_target || !best.knows_target)
        return rival.knows_target;
    if (rival.missing_headers != best.missing_headers)
        return rival.missing_headers < best.missing_headers;
    return rival.has_whole_hip && !best.has_whole_hip;
}

#include "build/pins/fitness.h"

#include "build/consumer.h"

static bool reads_hip(Demand *demand) {
    bool found = false;
    for (size_t i = 0; i < demand->task->input_count; i++) {
        const Input *input = &demand->task->inputs[i];
        found |= input->language == LANGUAGE_HIP;
        if (input->language == LANGUAGE_HIP && !demand->is_surveyed)
            hip_survey_add(&demand->survey, demand->task->options, input);
    }
    demand->is_surveyed = true;
    return found;
}

Fitness fitness_of(const CompilerInfo *info, bool is_default, Demand *demand) {
    const Task *task = demand->task;
    Fitness fitness = {
        .flaws = {[FLAW_UNKNOWN_TARGET] = demand->target && !compiler_knows(info, demand->target->name),
                  [FLAW_NOT_THE_DEFAULT] = !is_default}};
    if (!task || fitness.flaws[FLAW_UNKNOWN_TARGET])
        return fitness;
    unsigned version;
    Error ignored;
    fitness.flaws[FLAW_NO_SUCH_VERSION] =
        !consumer_choose_version(&version, info, task->options, &task->target, &ignored);
    for (size_t i = 0; !info->resource_folder && i < task->input_count; i++)
        fitness.flaws[FLAW_MISSING_HEADERS] += language_is_source(task->inputs[i].language);
    if (!reads_hip(demand))
        return fitness;
    fitness.flaws[FLAW_MISSING_HEADERS] +=
        hip_survey_count_missing(&demand->survey, NEED_SURE, task->options, info);
    if (!is_default) {
        fitness.flaws[FLAW_ONLY_HIPRTC] = info->hip_headers != HIP_HEADERS_INSTALLED;
        fitness.flaws[FLAW_POSSIBLY_MISSING_HEADERS] =
            hip_survey_count_missing(&demand->survey, NEED_POSSIBLE, task->options, info);
    }
    return fitness;
}

bool fitness_is_best(Fitness fitness) {
    return !fitness_beats((Fitness){.flaws[FLAW_NOT_THE_DEFAULT] = 1}, fitness);
}

bool fitness_beats(Fitness rival, Fitness best) {
    for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
        if (rival.flaws[flaw] != best.flaws[flaw])
            return rival.flaws[flaw] < best.flaws[flaw];
    return false;
}

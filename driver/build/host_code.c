#include "build/host_code.h"

#include "base/os/path.h"
#include "base/text.h"
#include "compile/hip/hip_survey.h"

static bool names_gpu_file(const char *output) {
    static const char *const suffixes[] = {".hsaco", ".co", ".hipfb", ".bc"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (text_equal(path_suffix(output), suffixes[i]))
            return true;
    return text_equal(output, "-");
}

static bool expects_host_code(const Unit *unit, const Options *options) {
    if (options->device_only || options->genco || options->bundle || unit->quiet || !unit->writes ||
        unit->product < PRODUCT_OBJECT)
        return false;
    // With no -o, hipcc would write a.out.
    return !names_gpu_file(unit->outputs[0]) || (options->offload_arch && !options->output);
}

const Input *host_code_find_expected(const Unit *unit, const Options *options) {
    const Input *found = NULL;
    for (size_t i = 0; !found && i < unit->input_count && expects_host_code(unit, options); i++) {
        HipSurvey survey = {0};
        if (unit->inputs[i].language == LANGUAGE_HIP)
            hip_survey_add(&survey, options, &unit->inputs[i]);
        found = survey.defines_main ? &unit->inputs[i] : NULL;
        hip_survey_free(&survey);
    }
    return found;
}

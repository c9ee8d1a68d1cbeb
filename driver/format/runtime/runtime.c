#include "format/runtime/runtime.h"

#include "base/text.h"
#include "format/runtime/loadable.h"
#include "format/runtime/runtime_rules.h"

#include <stdio.h>

enum { OLDEST_ROCM_MAJOR = 4, LARGEST_RELEASE_NUMBER = 99 };

static const RuntimeRules *const rules[] = {[RUNTIME_ROCM] = &rocm_rules, [RUNTIME_MGPUSIM] = &mgpusim_rules};

static bool take_number(unsigned *number, const char **text) {
    const char *start = *text;
    for (*number = 0; is_digit(**text) && *number <= LARGEST_RELEASE_NUMBER; ++*text)
        *number = *number * 10 + (unsigned)(**text - '0');
    return *text > start && *number <= LARGEST_RELEASE_NUMBER;
}

bool runtime_parse(Runtime *runtime, const char *text, Error *err) {
    if (text_equal(text, "mgpusim")) {
        *runtime = (Runtime){.kind = RUNTIME_MGPUSIM, .name = "mgpusim"};
        return true;
    }
    Runtime rocm = {.kind = RUNTIME_ROCM};
    const char *rest = text_after(text, "rocm-");
    if (!rest || !take_number(&rocm.major, &rest) || *rest++ != '.' || !take_number(&rocm.minor, &rest) ||
        *rest)
        return error_usage(err, "unknown runtime '%s'", text) ||
               error_note(err, "--runtime takes mgpusim, or rocm-MAJOR.MINOR as in rocm-5.2");
    if (rocm.major < OLDEST_ROCM_MAJOR)
        return error_usage(err, "hsacc does not know what %s can load", text) ||
               error_note(err, "--runtime takes releases from rocm-%d.0 on", OLDEST_ROCM_MAJOR);
    (void)snprintf(rocm.name, sizeof rocm.name, "rocm-%u.%u", rocm.major, rocm.minor);
    *runtime = rocm;
    return true;
}

void runtime_check_packing(StrList *problems, const Runtime *runtime, const ImageGroup *group) {
    if (runtime->kind != RUNTIME_NONE)
        rules[runtime->kind]->check_packing(problems, runtime, group);
}

void runtime_check_target(StrList *problems, const Runtime *runtime, const Target *target) {
    if (runtime->kind != RUNTIME_NONE)
        rules[runtime->kind]->check_target(problems, runtime, target);
}

RuntimeForm runtime_form(const Runtime *runtime, const Target *target) {
    return runtime->kind == RUNTIME_NONE ? (RuntimeForm){.linked = true}
                                         : rules[runtime->kind]->form(runtime, target);
}

bool runtime_check_release(StrList *problems, const Runtime *runtime, const ImageGroup *group,
                           const Image *image, Error *err) {
    if (runtime->kind == RUNTIME_NONE)
        return true;
    const RuntimeRules *own = rules[runtime->kind];
    own->check_packing(problems, runtime, group);
    if (image->kind == IMAGE_CODE_OBJECT)
        own->check_target(problems, runtime, &image->object.target);
    if (image->kind == IMAGE_OTHER)
        strlist_add(problems, "it is not code for an AMD GPU: build its source with hsacc");
    else if (image->kind == IMAGE_BITCODE)
        strlist_addf(problems, "it is LLVM bitcode, not machine code: compile it with hsacc --runtime=%s",
                     runtime->name);
    else if (!own->check_image(problems, runtime, group, image, err))
        return false;
    return strlist_check(problems, err);
}

bool runtime_check(StrList *problems, const Runtime *runtime, const ImageGroup *group, const Image *image,
                   Error *err) {
    return runtime_check_release(problems, runtime, group, image, err) &&
           (runtime->kind != RUNTIME_ROCM || image->kind != IMAGE_CODE_OBJECT ||
            loadable_list(problems, &image->object, err));
}

#include "format/container/select.h"

#include "base/text.h"
#include "format/spirv/spirv.h"

#include <stdio.h>
#include <stdlib.h>

static Fit refuse(const char *format, ...) PRINTF_LIKE(1);

static Fit refuse(const char *format, ...) {
    Fit fit = {.kind = FIT_NONE};
    va_list args;
    va_start(args, format);
    vsnprintf(fit.reason, sizeof fit.reason, format, args);
    va_end(args);
    return fit;
}

// Code that names more features is more specific.
static Fit match_features(FitKind kind, const Target *code, const Target *device) {
    const struct {
        const char *name;
        FeatureSetting code, device;
    } features[] = {{"sramecc", code->sramecc, device->sramecc}, {"xnack", code->xnack, device->xnack}};
    Fit fit = {.kind = kind};
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (features[i].code == FEATURE_ANY)
            continue;
        const char *name = features[i].name;
        char sign = features[i].code == FEATURE_ON ? '+' : '-';
        if (features[i].device == FEATURE_ANY)
            return refuse("it needs %s%c, and the device's %s setting is not given", name, sign, name);
        if (features[i].device != features[i].code)
            return refuse("it needs %s%c, and the device has %s%c", name, sign, name,
                          sign == '+' ? '-' : '+');
        fit.rank++;
    }
    return fit;
}

const char *select_spirv_forced_by(void) {
    static const char *const variables[] = {"HSACC_FORCE_SPIRV", "HIP_FORCE_SPIRV_CODEOBJECT"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value && *value && !text_equal(value, "0"))
            return variables[i];
    }
    return NULL;
}

static Fit fit_spirv(const Image *image) {
    Error err;
    if (!spirv_check_bytes(image->bytes, &err))
        return refuse("%s", err.message);
    return (Fit){.kind = FIT_AFTER_COMPILE, .rank = text_equal(image->target.name, "amdgcnspirv")};
}

static Fit fit_code_object(const Image *image, const Target *device) {
    const char *forced_by = *image->entry ? select_spirv_forced_by() : NULL;
    if (forced_by)
        return refuse("%s asks for SPIR-V", forced_by);
    const Target *code = &image->target;
    const char *family = device->processor ? device->processor->generic : NULL;
    bool own = text_equal(code->name, device->name);
    if (!own && !(family && text_equal(code->name, family)))
        return target_is_generic(code) ? refuse("%s does not cover %s", code->name, device->name)
                                       : refuse("it is for %s, not %s", code->name, device->name);
    if (!image->object.linked)
        return refuse("it is a relocatable object, which must be linked first");
    if (!own && image->object.generic_version == 0)
        return refuse("it is generic but has no generic version");
    return match_features(own ? FIT_EXACT : FIT_GENERIC, code, device);
}

Fit select_fit(const Image *image, const Target *device) {
    switch (image->kind) {
    case IMAGE_CODE_OBJECT: return fit_code_object(image, device);
    case IMAGE_SPIRV: return fit_spirv(image);
    case IMAGE_BITCODE: return refuse("it is bitcode, which must be compiled and linked first");
    default: return refuse("it is not code for an AMD GPU");
    }
}

static bool is_better(Fit a, Fit b) {
    return a.kind != b.kind ? a.kind > b.kind : a.rank > b.rank;
}

static Fit fit_link_input(const Image *image, const Target *target) {
    if (image->kind == IMAGE_SPIRV) // after code for the target, but before what is already linked
        return (Fit){.kind = FIT_GENERIC, .rank = select_fit(image, target).rank};
    // Only an entry's name tells the target of bitcode; without one, the compiler has to check it.
    if (image->kind == IMAGE_BITCODE && !*image->target.name)
        return (Fit){.kind = FIT_AFTER_COMPILE};
    if ((image->kind != IMAGE_BITCODE && image->kind != IMAGE_CODE_OBJECT) ||
        !text_equal(image->target.name, target->name))
        return (Fit){.kind = FIT_NONE};
    bool linked = image->kind == IMAGE_CODE_OBJECT && image->object.linked;
    return match_features(linked ? FIT_AFTER_COMPILE : FIT_EXACT, &image->target, target);
}

static const Image *select_best(const ImageGroup *group, const Target *device,
                                Fit (*judge)(const Image *, const Target *)) {
    const Image *best = NULL;
    Fit best_fit = {.kind = FIT_NONE};
    for (size_t i = 0; i < group->count; i++) {
        Fit fit = judge(&group->images[i], device);
        if (is_better(fit, best_fit)) {
            best = &group->images[i];
            best_fit = fit;
        }
    }
    return best;
}

const Image *select_image(const ImageGroup *group, const Target *device) {
    return select_best(group, device, select_fit);
}

const Image *select_link_input(const ImageGroup *group, const Target *target) {
    return select_best(group, target, fit_link_input);
}

void select_explain(Buffer *out, const Image *image, const Image *chosen, const Target *device) {
    Fit fit = select_fit(image, device);
    if (fit.kind == FIT_NONE || !chosen)
        buffer_add_text(out, fit.reason);
    else if (is_better(select_fit(chosen, device), fit))
        buffer_printf(out, "it fits, but %s is a closer match", target_id(&chosen->target).text);
    else
        buffer_add_text(out, "it fits, but an earlier entry fits as well");
}

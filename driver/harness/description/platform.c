#include "harness/description/platform.h"

#include "base/text.h"

#include <regex.h>

#define PLATFORM_NAME "AMD Accelerated Parallel Processing"

// Those that clang turns on for every amdgcn processor, without the ones for mipmaps.
static const char *const extensions[] = {
    "cl_amd_media_ops",
    "cl_amd_media_ops2",
    "cl_clang_storage_class_specifiers",
    "cl_khr_3d_image_writes",
    "cl_khr_byte_addressable_store",
    "cl_khr_fp16",
    "cl_khr_fp64",
    "cl_khr_global_int32_base_atomics",
    "cl_khr_global_int32_extended_atomics",
    "cl_khr_int64_base_atomics",
    "cl_khr_int64_extended_atomics",
    "cl_khr_local_int32_base_atomics",
    "cl_khr_local_int32_extended_atomics",
    "cl_khr_subgroups",
};

static bool has_extension(const char *name) {
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (text_equal(extensions[i], name))
            return true;
    return false;
}

// A program with one kernel that uses images does not build where there are none.
static bool needs_images(const TestDescription *description) {
    for (size_t i = 0; i < description->cases.count; i++) {
        const TestCase *test = &description->cases.items[i];
        for (size_t at = 0; at < test->argument_count; at++)
            if (test->arguments[at].kind == ARGUMENT_IMAGE || test->arguments[at].kind == ARGUMENT_SAMPLER)
                return true;
    }
    return description->needs_images;
}

static bool check_name(Buffer *skip_reason, const char *key, const char *pattern, const char *name,
                       Error *err) {
    if (!pattern)
        return true;
    regex_t compiled;
    int status = regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB);
    if (status != 0) {
        char cause[128];
        (void)regerror(status, &compiled, cause, sizeof cause);
        return error_set(err, "%s '%s' is no regular expression: %s", key, pattern, cause);
    }
    if (skip_reason->size == 0 && regexec(&compiled, name, 0, NULL, 0) != 0)
        buffer_printf(skip_reason, "%s '%s' does not match '%s'", key, pattern, name);
    regfree(&compiled);
    return true;
}

bool platform_check(Buffer *skip_reason, const TestDescription *description, const Target *target,
                    Error *err) {
    if (description->clc_version_min > PLATFORM_OPENCL_VERSION)
        buffer_printf(skip_reason, "needs OpenCL C %u.%u, and the device has 2.0",
                      description->clc_version_min / 10, description->clc_version_min % 10);
    Error lack;
    if (skip_reason->size == 0 && needs_images(description) && !target_has_images(target, &lack))
        buffer_add_text(skip_reason, lack.message);
    const StrList *required = &description->required_extensions;
    for (size_t i = 0; i < required->count && skip_reason->size == 0; i++)
        if (!has_extension(required->items[i]))
            buffer_printf(skip_reason, "%s lacks the extension %s", target->name, required->items[i]);
    return check_name(skip_reason, "platform_regex", description->platform_regex, PLATFORM_NAME, err) &&
           check_name(skip_reason, "device_regex", description->device_regex, target->name, err) &&
           buffer_check(skip_reason, err);
}

void platform_add_macros(StrList *macros) {
    strlist_addf(macros, "-D__OPENCL_VERSION__=%d", PLATFORM_OPENCL_VERSION * 10);
    strlist_add(macros, "-D__IMAGE_SUPPORT__=1");
}

#include "toolchain/identity.h"

#include "base/text.h"

static const char *const names[COMPONENT_COUNT] = {[COMPONENT_COMGR] = "comgr",
                                                   [COMPONENT_LLVM] = "llvm",
                                                   [COMPONENT_DEVICE_LIBRARIES] = "device-libraries",
                                                   [COMPONENT_CLANG_HEADERS] = "clang-headers",
                                                   [COMPONENT_HIP_HEADERS] = "hip-headers",
                                                   [COMPONENT_SYSTEM_HEADERS] = "system-headers",
                                                   [COMPONENT_SPIRV_TRANSLATOR] = "spirv-translator"};

const char *component_name(Component component) {
    return names[component];
}

bool component_by_name(Component *component, const char *name) {
    for (*component = 0; *component < COMPONENT_COUNT; ++*component)
        if (text_equal(names[*component], name))
            return true;
    return false;
}

bool compiler_identify_set(ToolchainIdentity *identity, Compiler *compiler, ComponentSet wanted, Error *err) {
    *identity = (ToolchainIdentity){0};
    for (Component component = 0; component < COMPONENT_COUNT; component++)
        if ((wanted >> component & 1) &&
            !compiler_identify(&identity->components[component], compiler, component, err))
            return false;
    return true;
}

json_t *identity_to_json(const ToolchainIdentity *identity) {
    json_t *object = json_object();
    for (Component component = 0; object && component < COMPONENT_COUNT; component++) {
        const ComponentIdentity *part = &identity->components[component];
        if (!part->present)
            continue;
        json_t *entry = json_pack("{so* ss}", "version", part->version[0] ? json_text(part->version) : NULL,
                                  "sha256", part->digest.hex);
        if (json_object_set_new(object, names[component], entry) != 0) {
            json_decref(object);
            object = NULL;
        }
    }
    return object;
}

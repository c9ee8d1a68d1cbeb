#include "compile/identity.h"

#include "base/text.h"

static const char *const names[COMPONENT_COUNT] = {[COMPONENT_COMGR] = "comgr",
                                                   [COMPONENT_LLVM] = "llvm",
                                                   [COMPONENT_DEVICE_LIBRARIES] = "device-libraries",
                                                   [COMPONENT_CLANG_HEADERS] = "clang-headers",
                                                   [COMPONENT_HIP_HEADERS] = "hip-headers",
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

static bool component_from_json(ComponentIdentity *part, const json_t *entry, Error *err) {
    const size_t digits = sizeof part->digest.hex - 1;
    const char *digest = json_string_value(json_object_get(entry, "sha256"));
    if (!digest || strlen(digest) != digits || strspn(digest, "0123456789abcdef") != digits)
        return error_set(err, "\"sha256\" must be %zu lower-case hexadecimal digits", digits);
    const json_t *version = json_object_get(entry, "version");
    if (version && !json_is_string(version))
        return error_set(err, "\"version\" must be a string");
    part->present = true;
    memcpy(part->digest.hex, digest, digits + 1);
    snprintf(part->version, sizeof part->version, "%s", version ? json_string_value(version) : "");
    return true;
}

bool identity_from_json(ToolchainIdentity *identity, const json_t *object, Error *err) {
    *identity = (ToolchainIdentity){0};
    if (!json_is_object(object))
        return error_set(err, "a toolchain's identity must be an object of components");
    for (Component component = 0; component < COMPONENT_COUNT; component++) {
        const json_t *entry = json_object_get(object, names[component]);
        if (entry && !component_from_json(&identity->components[component], entry, err))
            return error_context(err, "component '%s'", names[component]);
    }
    return true;
}

#include "compile/identity.h"

#include "base/text.h"

static const char *const names[COMPONENT_COUNT] = {[COMPONENT_COMGR] = "comgr",
                                                   [COMPONENT_LLVM] = "llvm",
                                                   [COMPONENT_DEVICE_LIBRARIES] = "device-libraries",
                                                   [COMPONENT_CLANG_HEADERS] = "clang-headers",
                                                   [COMPONENT_HIP_HEADERS] = "hip-headers"};

const char *component_name(Component component) {
    return names[component];
}

bool component_by_name(Component *component, const char *name) {
    for (*component = 0; *component < COMPONENT_COUNT; ++*component)
        if (text_equal(names[*component], name))
            return true;
    return false;
}

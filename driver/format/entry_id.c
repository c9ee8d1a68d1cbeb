#include "format/entry_id.h"

#include "base/text.h"

#include <stdio.h>

bool entry_id_is_host(const char *id) {
    return text_starts_with(id, "host-");
}

// Counting dashes does not work: the triple has three or four fields, and vendor and environment may be
// empty. So "hcc-amdgcn--amdhsa-gfx803" and "hipv4-amdgcn-amd-amdhsa-unknown-gfx906" both occur.
static const char *after_triple(const char *triple) {
    const char *processor = strstr(triple, "-gfx");
    if (processor)
        return processor + 1;
    // An old name such as "fiji" has no dash, though its features may.
    const char *start = triple + strcspn(triple, ":+");
    while (start > triple && start[-1] != '-')
        start--;
    return start;
}

Target entry_id_target(const char *id) {
    Target target = {0};
    if (strstr(id, "spirv64")) {
        bool is_amd = strstr(id, "spirv64-amd-amdhsa") || text_ends_with(id, "amdgcnspirv");
        snprintf(target.name, sizeof target.name, "%s", is_amd ? "amdgcnspirv" : "spirv64");
        return target;
    }
    const char *triple = strstr(id, "amdgcn-");
    if (!triple)
        return target;
    const char *text = after_triple(triple);
    Error ignored;
    if (target_parse(&target, text, &ignored) || !text_starts_with(text, "gfx"))
        return target;
    // A processor or a feature from a later compiler: the processor's name still tells something.
    int length = (int)strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-");
    snprintf(target.name, sizeof target.name, "%.*s", length, text);
    target.processor = processor_by_name(target.name);
    return target;
}

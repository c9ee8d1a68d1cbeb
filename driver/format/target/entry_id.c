#include "format/target/entry_id.h"

#include "base/text.h"
#include "format/target/triple.h"

#include <stdio.h>

bool entry_id_is_host(const char *id) {
    return text_starts_with(id, "host-");
}

// A bundle's entry has a kind before its triple, and an offload binary's has none. Returns the target ID.
static const char *after_triple(Triple *triple, const char *id) {
    for (const char *at = id; (at = strstr(at, "amdg")); at++)
        if (triple_parse(triple, at))
            return at + triple->length;
    return NULL;
}

Target entry_id_target(const char *id) {
    Target target = {0};
    if (strstr(id, "spirv64")) {
        bool is_amd = strstr(id, "spirv64-amd-amdhsa") || text_ends_with(id, "amdgcnspirv");
        snprintf(target.name, sizeof target.name, "%s", is_amd ? "amdgcnspirv" : "spirv64");
        return target;
    }
    Triple triple;
    const char *text = after_triple(&triple, id);
    if (!text)
        return target;
    TargetText implied;
    if (!*text || *text == ':') {
        snprintf(implied.text, sizeof implied.text, "%s%.*s", triple.processor, TARGET_NAME_SIZE, text);
        text = implied.text;
    }
    Error ignored;
    if (target_parse(&target, text, &ignored) || !text_starts_with(text, "gfx"))
        return target;
    // A processor or a feature from a later compiler: the processor's name still tells something.
    int length = (int)strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-");
    snprintf(target.name, sizeof target.name, "%.*s", length, text);
    target.processor = processor_by_name(target.name);
    return target;
}

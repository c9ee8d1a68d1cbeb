#include "reassemble/source/writer.h"

void source_add_version(Buffer *out, unsigned version) {
    buffer_printf(out, "\t.amdhsa_code_object_version %u\n", version);
}

// v3 names only the features that are on, in a spelling of its own.
static void write_target(Buffer *out, const CodeObject *object) {
    const Target *target = &object->target;
    buffer_add_text(out, "\t.amdgcn_target \"amdgcn-amd-amdhsa--");
    if (object->version == 3)
        buffer_printf(out, "%s%s%s", target->name, target->xnack == FEATURE_ON ? "+xnack" : "",
                      target->sramecc == FEATURE_ON ? "+sram-ecc" : "");
    else
        buffer_add_text(out, target_id(target).text);
    buffer_add_text(out, "\"\n");
}

static void write_heading(Buffer *out, const Outline *outline, const SourceHeading *heading) {
    buffer_add_text(out, "; ");
    add_comment_text(out, heading->command);
    buffer_add_text(
        out, "\n;\n"
             "; That command builds this file back to the code object it came from. Branches, addresses and\n"
             "; sizes follow an edit. Register counts, waits and the metadata do not.\n\n");
    write_target(out, &outline->object);
    if (heading->states_version)
        source_add_version(out, outline->object.version);
    bool needs_macros = false;
    for (size_t i = 0; i < outline->descriptors.count; i++)
        needs_macros = needs_macros || !outline->descriptors.items[i].as_directive;
    if (needs_macros)
        write_descriptor_macros(out, &outline->object.target);
}

bool source_write(Buffer *out, const Outline *outline, const SourceHeading *heading, Error *err) {
    Writer writer = {.out = out, .outline = outline};
    bool ok = marks_list(&writer, err);
    if (ok) {
        write_heading(out, outline, heading);
        write_outside_symbols(&writer);
        for (size_t i = 0; i < outline->sections.count; i++)
            write_section(&writer, i);
        for (size_t i = 0; i < outline->notes.count; i++)
            write_note(out, &outline->notes.items[i]);
    }
    ok = ok && arena_check(&writer.arena, err) && buffer_check(out, err);
    marks_free(&writer);
    arena_free(&writer.arena);
    return ok;
}

#include "cli/inspect/disasm_print.h"
#include "cli/print.h"

#include "base/text.h"
#include "format/object/demangle.h"

#include <inttypes.h>

// Names and source text come from files, and must not steer the terminal.
static void add_plain(Buffer *out, const char *text) {
    for (; *text; text++)
        buffer_add_char(out, ((uint8_t)*text < ' ' && *text != '\t') || *text == '\177' ? '?' : *text);
}

static bool print_and_free(Buffer *out, Error *err) {
    bool ok = buffer_check(out, err) && print_output(buffer_bytes(out), err);
    buffer_free(out);
    return ok;
}

bool listing_add_object(Listing *listing, const char *path, const ImageGroup *group, const Image *image,
                        Error *err) {
    TargetText target = target_id(&image->target);
    bool first = listing->object_count++ == 0;
    if (listing->objects) {
        listing->functions = json_array();
        json_t *object = json_pack("{so so ss si so}", "file", json_text(path), "place",
                                   json_text(group->place), "target", target.text, "code_object_version",
                                   (int)image->object.version, "functions", listing->functions);
        return json_array_append_new(listing->objects, object) == 0 || error_no_memory(err);
    }
    Buffer out = {0};
    buffer_add_text(&out, first ? "; " : "\n; ");
    add_plain(&out, path);
    buffer_add_text(&out, *group->place ? ": " : "");
    add_plain(&out, group->place);
    buffer_printf(&out, ": %s, code object v%u\n", target.text, image->object.version);
    return print_and_free(&out, err);
}

static void add_source(Buffer *out, Listing *listing, const SourcePlace *place) {
    buffer_add_text(out, "; ");
    add_plain(out, place->file);
    buffer_printf(out, ":%u", place->line);
    const char *text = source_text_find(&listing->sources, place, listing->folder);
    if (text && *text) {
        buffer_add_text(out, ": ");
        add_plain(out, text);
    }
    buffer_add_char(out, '\n');
}

static bool print_function(Listing *listing, const Function *function, const char *readable,
                           const Disassembly *code, Error *err) {
    Buffer out = {0};
    buffer_add_char(&out, '\n');
    add_plain(&out, function->name);
    buffer_printf(&out, ": ; %s, wave%u", function_is_kernel(function) ? "kernel" : "function",
                  code->wave_size);
    if (!text_equal(readable, function->name)) {
        buffer_add_text(&out, ", ");
        add_plain(&out, readable);
    }
    buffer_add_char(&out, '\n');
    SourcePlace shown = {.file = ""};
    for (size_t i = 0; i < code->count; i++) {
        const DisassemblyLine *line = &code->lines[i];
        if (line->label)
            buffer_printf(&out, "%s:\n", line->label);
        if (line->source.file &&
            (line->source.line != shown.line || !text_equal(line->source.file, shown.file))) {
            shown = line->source;
            add_source(&out, listing, &shown);
        }
        buffer_printf(&out, "  %06" PRIx64 "  %s\n", line->address, line->text);
    }
    return print_and_free(&out, err);
}

static json_t *json_source(Listing *listing, const SourcePlace *place) {
    const char *text = source_text_find(&listing->sources, place, listing->folder);
    return json_pack("{so sI so*}", "file", json_text(place->file), "line", (json_int_t)place->line, "text",
                     text ? json_text(text) : NULL);
}

static json_t *json_line(Listing *listing, const DisassemblyLine *line) {
    Buffer hex = {0};
    for (size_t i = 0; i < line->encoding.size; i++)
        buffer_printf(&hex, "%02x", line->encoding.data[i]);
    json_t *entry = json_pack("{sI ss ss* so so*}", "address", (json_int_t)line->address, "bytes",
                              buffer_text(&hex), "label", line->label, "text", json_text(line->text),
                              "source", line->source.file ? json_source(listing, &line->source) : NULL);
    buffer_free(&hex);
    return entry;
}

static bool gather_function(Listing *listing, const Function *function, const char *readable,
                            const Disassembly *code, Error *err) {
    json_t *lines = json_array();
    bool ok = true;
    for (size_t i = 0; ok && i < code->count; i++)
        ok = json_array_append_new(lines, json_line(listing, &code->lines[i])) == 0;
    json_t *entry = json_pack("{so so sb sI sI si so}", "name", json_text(function->name), "demangled",
                              json_text(readable), "kernel", function_is_kernel(function), "address",
                              (json_int_t)function->address, "size", (json_int_t)function->code.size,
                              "wave_size", (int)code->wave_size, "instructions", lines);
    return (json_array_append_new(listing->functions, entry) == 0 && ok) || error_no_memory(err);
}

bool listing_add_function(Listing *listing, const Function *function, const Disassembly *code, Error *err) {
    Arena arena = {0};
    const char *readable = demangle(&arena, function->name);
    bool ok = arena_check(&arena, err) &&
              (listing->objects ? gather_function : print_function)(listing, function, readable, code, err);
    arena_free(&arena);
    return ok;
}

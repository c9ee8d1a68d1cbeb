#include "lint/report/report.h"

#include "base/text.h"

// Names come from files, and must not be able to drive the terminal or forge a line.
static void end_line(Buffer *out, size_t start) {
    for (size_t i = start; i < out->size; i++)
        if (out->data[i] < ' ' || out->data[i] == 0x7f)
            out->data[i] = '?';
    buffer_add_char(out, '\n');
}

static void add_notes(Buffer *out, const char *prefix, const LintFinding *finding) {
    for (Bytes line, rest = bytes_of_text(finding->error.note); text_next_line(&line, &rest);)
        buffer_printf(out, "%s%.*s\n", prefix, (int)line.size, line.data);
}

void lint_add_text(Buffer *out, const LintOrigin *origin, const LintFinding *finding) {
    const SourcePlace *source = &finding->at.source;
    size_t start = out->size;
    if (source->file)
        buffer_printf(out, "%s:%u", source->file, source->line);
    else
        buffer_add_text(out, origin->file);
    buffer_printf(out, ": %s [%s]", finding->error.message, target_id(origin->target).text);
    end_line(out, start);
    if (*origin->place || (source->file && !text_equal(source->file, origin->file))) {
        start = out->size;
        buffer_printf(out, *origin->place ? "  in %s (%s)" : "  in %s%s", origin->file, origin->place);
        end_line(out, start);
    }
    add_notes(out, "  ", finding);
}

void lint_add_message(Buffer *out, const char *severity, const char *file, const LintFinding *finding) {
    const SourcePlace *source = &finding->at.source;
    size_t start = out->size;
    if (source->file)
        buffer_printf(out, "%s:%u: %s: %s", source->file, source->line, severity, finding->error.message);
    else
        buffer_printf(out, "%s: %s%s%s", severity, file ? file : "", file ? ": " : "",
                      finding->error.message);
    end_line(out, start);
    add_notes(out, "note: ", finding);
}

#include "compile/ir_checks.h"

#include "base/message.h"
#include "base/text.h"
#include "format/target/triple.h"
#include "ir/address_spaces.h"

// The value of the first KEY"value" that does not begin with `expected`, or NULL.
static const char *find_other_value(Pipeline *pipeline, Bytes text, const char *key, const char *expected) {
    for (const uint8_t *at; (at = memmem(text.data, text.size, key, strlen(key)));) {
        at += strlen(key);
        text = (Bytes){at, text.size - (size_t)(at - text.data)};
        const uint8_t *end = memchr(at, '"', text.size);
        if (end && end > at && !bytes_start_with(text, expected))
            return arena_text_n(&pipeline->arena, at, (size_t)(end - at));
    }
    return NULL;
}

// LLVM would compile each function for the processor that it names, whatever the file's header says.
bool ir_check_target(Pipeline *pipeline, const Source *source, Bytes text, Error *err) {
    const char *wanted = pipeline->job->target.name;
    const char *other = find_other_value(pipeline, text, "target triple = \"", "\""); // any but an empty one
    Triple triple;
    if (other && triple_parse(&triple, other) && triple_covers(&triple, &pipeline->job->target))
        other = NULL;
    // Bitcode's own triple was replaced when it was printed, and may be all that names its processor.
    if (!other && language_by_content(source->content) == LANGUAGE_IR &&
        triple_find(&triple, source->content) && !triple_covers(&triple, &pipeline->job->target))
        other = *triple.processor ? triple.processor : arena_printf(&pipeline->arena, "gfx%u", triple.major);
    if (!other)
        other = find_other_value(pipeline, text, "\"target-cpu\"=\"",
                                 arena_printf(&pipeline->arena, "%s\"", wanted));
    if (!other && (bytes_contain(text, " spir_kernel ") || bytes_contain(text, " spir_func ")))
        other = "SPIR";
    if (!other)
        return true;
    return error_set(err, "'%s' was compiled for %s, not for %s", source->spelled, other, wanted) ||
           error_note(err, "compile it again with -mcpu=%s", wanted);
}

static Bytes trimmed(Bytes line) {
    while (line.size > 0 && is_space(line.data[0]))
        line = (Bytes){line.data + 1, line.size - 1};
    return line;
}

// "FILE:LINE" when just one line of a text file begins as LLVM prints the statement, else "FILE".
static const char *place_of(Pipeline *pipeline, const Source *source, Bytes statement) {
    statement = trimmed(statement);
    const uint8_t *added =
        statement.size > 0 ? memmem(statement.data, statement.size, ", align ", strlen(", align ")) : NULL;
    const char *start = statement.size == 0
                            ? ""
                            : arena_text_n(&pipeline->arena, statement.data,
                                           added ? (size_t)(added - statement.data) : statement.size);
    unsigned found = 0, matches = 0;
    Bytes rest =
              *start && language_by_content(source->content) == LANGUAGE_NONE ? source->content : (Bytes){0},
          line;
    for (unsigned number = 1; text_next_line(&line, &rest); number++)
        if (bytes_start_with(trimmed(line), start) && matches++ == 0)
            found = number;
    return matches == 1 ? arena_printf(&pipeline->arena, "%s:%u", source->spelled, found) : source->spelled;
}

static bool refuse(Pipeline *pipeline, const Source *source, Bytes cause, Bytes statement, Error *err) {
    (void)error_set(err, "%s: invalid IR: %.*s", place_of(pipeline, source, statement), (int)cause.size,
                    cause.data);
    statement = trimmed(statement);
    return statement.size > 0 && error_note(err, "in: %.*s", (int)statement.size, statement.data);
}

// The verifier writes the rule that is broken, and then the values concerned. True when it has.
static bool report_verdict(Pipeline *pipeline, const Source *source, Bytes log, Error *err) {
    static const char lead_in[] = "invalid LLVM IR input: ";
    if (!bytes_contain(log, lead_in) && !bytes_contain(log, "Broken module found"))
        return false;
    const uint8_t *start = memmem(log.data, log.size, lead_in, strlen(lead_in));
    if (start)
        log = (Bytes){start + strlen(lead_in), log.size - (size_t)(start - log.data) - strlen(lead_in)};
    Bytes cause = {0}, first = {0}, second = {0};
    (void)(text_next_line(&cause, &log) && text_next_line(&first, &log) && text_next_line(&second, &log));
    // Of a definition and its use, the use is the one to look at.
    (void)refuse(pipeline, source, cause,
                 bytes_start_with(second, "  ")          ? second
                 : bytes_start_with(first, "LLVM ERROR") ? (Bytes){0}
                                                         : first,
                 err);
    return true;
}

// A released clang has its verifier turned off, but LLVM runs it on any module with debug information.
bool ir_verify(Pipeline *pipeline, const Source *source, Bytes text, Error *err) {
    Buffer marked = {0}, printed = {0}, log = {0};
    buffer_add_bytes(&marked, text);
    buffer_replace_all(&marked, "!\"Debug Info Version\"", "!\"Its Own Version\"");
    buffer_add_text(&marked, "\n!llvm.module.flags = !{!2147483600}\n"
                             "!2147483600 = !{i32 2, !\"Debug Info Version\", i32 3}\n");
    StrList flags = {0};
    STRLIST_ADD(&flags, "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-w", "-Xclang", "-disable-llvm-passes",
                "-S", "-emit-llvm", "-fno-discard-value-names", "-x", "ir", "-");
    bool ok = buffer_check(&marked, err);
    // Any other failure is the next step's to report, under the file's own name.
    if (ok && !pipeline_clang_apart(&printed, &log, &pipeline->result->facts, pipeline, &flags,
                                    buffer_bytes(&marked)))
        ok = !report_verdict(pipeline, source, buffer_bytes(&log), err);

    SpaceMistake mistake = address_spaces_find_mistake(buffer_bytes(&printed));
    if (ok && mistake.cause)
        ok = refuse(pipeline, source, bytes_of_text(mistake.cause), mistake.line, err) ||
             error_note(err, "%s", mistake.cure);
    strlist_free(&flags);
    buffer_free(&log);
    buffer_free(&printed);
    buffer_free(&marked);
    return ok;
}

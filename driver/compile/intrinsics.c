#include "compile/intrinsics.h"

#include "base/message.h"
#include "base/text.h"
#include "compile/clang_flags.h"

#define AMDGCN "llvm.amdgcn."

static bool is_everywhere(const char *name) {
    static const char *const starts[] = {
        "workitem.id.",    "workgroup.id.", "dispatch.",    "kernarg.segment.ptr",
        "implicitarg.ptr", "queue.ptr",     "mbcnt.",       "readfirstlane",
        "readlane",        "ballot.",       "wave.barrier", "is.shared",
        "is.private",      "rcp.f",         "rsq.f",        "class.",
        "frexp.",          "ldexp.",        "fract.",       "div.",
        "s.waitcnt",       "icmp.",         "fcmp."};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts_with(name + strlen(AMDGCN), starts[i]))
            return true;
    return text_equal(name, AMDGCN "s.barrier");
}

void intrinsics_note(Pipeline *pipeline, Bytes ir_text) {
    size_t known = pipeline->intrinsics.count;
    for (Bytes line, rest = ir_text; text_next_line(&line, &rest);) {
        const uint8_t *at = bytes_start_with(line, "declare ")
                                ? memmem(line.data, line.size, "@" AMDGCN, strlen("@" AMDGCN))
                                : NULL;
        const uint8_t *end = at ? memchr(at, '(', line.size - (size_t)(at - line.data)) : NULL;
        const char *name = end ? arena_text_n(&pipeline->arena, at + 1, (size_t)(end - at - 1)) : "";
        if (*name && !is_everywhere(name))
            strlist_add(&pipeline->intrinsics, name);
    }
    // What clang has compiled for a processor, it has checked.
    pipeline->has_unchecked_intrinsics |=
        pipeline->intrinsics.count > known && !bytes_contain(ir_text, "clang version");
}

static bool name_suspects(Pipeline *pipeline, Error *err) {
    Buffer names = {0};
    strlist_sort(&pipeline->intrinsics);
    strlist_join(&names, &pipeline->intrinsics, ", ");
    if (names.size > 0)
        (void)error_note(err, "the IR calls %s, which not every GPU has", buffer_text(&names));
    buffer_free(&names);
    return error_note(err, "build for a target that has it, or keep it out of the code for %s",
                      pipeline->job->target.name);
}

bool intrinsics_check_assembly(Pipeline *pipeline, Bytes assembly, Error *err) {
    StrList flags = {0};
    Buffer object = {0}, log = {0};
    clang_add_target_flags(&flags, pipeline, LANGUAGE_ASSEMBLY);
    STRLIST_ADD(&flags, "-c", "-x", "assembler", "-");
    (void)pipeline_clang_apart(&object, &log, &pipeline->result->facts, pipeline, &flags, assembly);

    bool ok = true;
    Bytes rest = buffer_bytes(&log), quoted, mnemonic;
    for (LogLine line; ok && log_next_line(&line, &rest);)
        if (line.severity == SEVERITY_ERROR &&
            bytes_start_with(line.text, "instruction not supported on this GPU") &&
            text_next_line(&quoted, &rest) && text_next_word(&mnemonic, &quoted))
            ok = error_set(err, "an intrinsic needs the instruction %.*s, which %s lacks", (int)mnemonic.size,
                           mnemonic.data, pipeline->job->target.name) ||
                 name_suspects(pipeline, err);
    buffer_free(&log);
    buffer_free(&object);
    strlist_free(&flags);
    return ok;
}

bool intrinsics_explain_failure(Pipeline *pipeline, Error *err) {
    static const char *const signs[] = {
        "LLVM ERROR: Cannot select: ", "LLVM ERROR: cannot select: ", "intrinsic not supported on subtarget",
        "non-hsa intrinsic with hsa target"};
    const char *target = pipeline->job->target.name;
    Bytes log = buffer_bytes(&pipeline->result->log);
    for (LogLine line; log_next_line(&line, &log);) {
        for (size_t i = 0; i < COUNT_OF(signs) && !line.is_quoted; i++) {
            if (!bytes_contain(line.text, signs[i]))
                continue;
            const char *intrinsic =
                strstr(arena_text_n(&pipeline->arena, line.text.data, line.text.size), "llvm.");
            if (intrinsic) {
                (void)error_set(err, "%s has no instruction for the intrinsic %.*s", target,
                                (int)strcspn(intrinsic, " ,()"), intrinsic);
                strlist_free(&pipeline->intrinsics);
            } else {
                (void)error_set(err, "LLVM has no instruction of %s for an operation in this code", target);
            }
            (void)name_suspects(pipeline, err);
            return true;
        }
    }
    if (!pipeline->session.crashed || !pipeline->has_unchecked_intrinsics)
        return false;
    (void)error_note(err, "the likely cause is an intrinsic that %s lacks", target);
    (void)name_suspects(pipeline, err);
    return true;
}

#include "reassemble/reassemble.h"

#include "base/message.h"
#include "base/text.h"
#include "disasm/decode.h"
#include "reassemble/assembler.h"
#include "reassemble/forms.h"

static bool write_source(Buffer *source, Outline *outline, const ReassemblyRequest *request,
                         Compiler *compiler, Error *err) {
    const char *choice = toolchain_choice(request->toolchain);
    StrList words = {0};
    strlist_add(&words, "hsacc");
    strlist_addf(&words, "--toolchain=%s", choice ? choice : compiler_info(compiler)->toolchain.name);
    assembler_add_flags(&words, outline);
    strlist_add(&words, request->file_name);
    Buffer command = {0};
    text_add_command(&command, &words);
    SourceHeading heading = {.command = buffer_text(&command)};
    bool ok = strlist_check(&words, err) && buffer_check(&command, err) &&
              forms_choose(outline, &heading, compiler, err) && source_write(source, outline, &heading, err);
    buffer_free(&command);
    strlist_free(&words);
    return ok;
}

static bool build(Buffer *built, const Assembler *assembler, Bytes source, Error *err) {
    Buffer object = {0}, log = {0};
    bool links = assembler->outline->object.linked;
    bool ok = assembler_run(links ? &object : built, &log, assembler, source, err) &&
              (!links || assembler_link(built, &log, assembler, buffer_bytes(&object), err));
    if (!ok && err->in_log) {
        Bytes cause = log_first_error(buffer_bytes(&log));
        cause = cause.size > 0 ? cause : buffer_bytes(&log);
        (void)error_set(err, "%.*s", (int)(cause.size < ERROR_TEXT_SIZE ? cause.size : ERROR_TEXT_SIZE),
                        (const char *)cause.data);
    }
    buffer_free(&object);
    buffer_free(&log);
    return ok;
}

static bool prove(const Assembler *assembler, Bytes source, const Decoder *decoder, Error *err) {
    Buffer built = {0};
    CodeObject object;
    Outline rebuilt = {0};
    bool ok = build(&built, assembler, source, err) && code_object_read(&object, buffer_bytes(&built), err);
    if (ok) {
        object.target = assembler->outline->object.target; // it may have a name that only a bundle gave
        ok = outline_read(&rebuilt, &object, decoder, err) &&
             outline_check_same(assembler->outline, &rebuilt, err);
    }
    outline_free(&rebuilt);
    buffer_free(&built);
    if (ok || err->kind != ERROR_FAILED)
        return ok;
    return error_context(err, "%s does not build the source back to the same code",
                         compiler_info(assembler->compiler)->title) ||
           error_note(
               err, "choose the toolchain nearest to the file's compiler, which 'hsacc inspect' names, with "
                    "--toolchain");
}

bool reassemble(Reassembly *result, const ReassemblyRequest *request, Error *err) {
    const CodeObject *object = request->object;
    if (!outline_check_version(object, err))
        return false;
    Compiler *compiler = decode_open_assembler(request->toolchain, &object->target, object->version, err);
    if (!compiler)
        return false;
    Decoder decoder = decode_with(&(CompilerChoice){.compiler = compiler});
    Outline outline = {0};
    bool ok = outline_read(&outline, object, &decoder, err) &&
              write_source(&result->source, &outline, request, compiler, err) &&
              prove(&(Assembler){compiler, &outline}, buffer_bytes(&result->source), &decoder, err);
    result->fixed_count = outline.fixed_count;
    result->unknown_count = outline.unknown_count;
    outline_free(&outline);
    compiler_close(compiler);
    return ok;
}

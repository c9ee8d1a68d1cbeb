// Compiling several inputs, or LLVM IR, as one module.

#include "compile/steps.h"

#include "base/os/path.h"
#include "base/text.h"
#include "compile/clang_flags.h"
#include "compile/device_libraries.h"
#include "compile/intrinsics.h"
#include "compile/ir_checks.h"
#include "ir/opencl_printf.h"

typedef struct {
    StrList flags;
    Buffer words;
    bool words_complete;
    Language language;
    size_t hip_inputs; // sources, and IR that looks as if it came from one
} Module;

// Between text and bitcode, changing nothing else.
static bool convert_ir(Buffer *output, Pipeline *pipeline, const char *name, Bytes content, Product product,
                       Error *err) {
    StrList flags = {0};
    STRLIST_ADD(&flags, "-target", "amdgcn-amd-amdhsa", "-nogpulib", "-Wno-override-module", "-Xclang",
                "-disable-llvm-passes", "-x", "ir", name);
    clang_add_product_flags(&flags, LANGUAGE_IR, product);
    bool ok = pipeline_clang(output, pipeline, &flags, text_equal(name, "-") ? content : (Bytes){0}, err);
    strlist_free(&flags);
    return ok;
}

static bool mend_and_assemble(Buffer *bitcode, Pipeline *pipeline, Bytes text, Error *err) {
    Buffer mended = {0};
    opencl_printf_mend(&mended, text, has_quirk(pipeline->info, QUIRK_DROPS_PRINTF));
    bool ok = buffer_check(&mended, err) &&
              convert_ir(bitcode, pipeline, "-", buffer_bytes(&mended), PRODUCT_BITCODE, err);
    buffer_free(&mended);
    return ok;
}

static bool read_ir(Buffer *bitcode, Buffer *text, Pipeline *pipeline, const Source *source, Error *err) {
    if (language_by_content(source->content) == LANGUAGE_NONE)
        buffer_add_bytes(text, source->content);
    else if (!convert_ir(text, pipeline, source->name, source->content, PRODUCT_IR_TEXT, err))
        return err->in_log &&
               (error_set(err, "cannot read the bitcode in '%s'", source->spelled) ||
                error_note(err, "it is damaged, or from an LLVM newer than %u", pipeline->info->llvm_major) ||
                error_note(err, "give every step one toolchain, with --toolchain or 'hsacc toolchain pin'"));
    if (!ir_check_target(pipeline, source, buffer_bytes(text), err))
        return false;
    // What an earlier recipe has built must still be built.
    if (!source->is_translated && !pipeline->options->dry_run &&
        options_allow_recipe(pipeline->options, RECIPE_EVERY_INPUT)) {
        if (!ir_verify(pipeline, source, buffer_bytes(text), err))
            return false;
        intrinsics_note(pipeline, buffer_bytes(text));
    }
    if (bytes_contain(buffer_bytes(text), " @printf(ptr "))
        return mend_and_assemble(bitcode, pipeline, buffer_bytes(text), err);
    return convert_ir(bitcode, pipeline, source->name, source->content, PRODUCT_BITCODE, err);
}

static bool read_source(Buffer *bitcode, Buffer *text, Pipeline *pipeline, const Source *source, Error *err) {
    if (!source->mends_printf)
        return step_front_end(bitcode, pipeline, source, PRODUCT_BITCODE, err);
    return step_front_end(text, pipeline, source, PRODUCT_IR_TEXT, err) &&
           mend_and_assemble(bitcode, pipeline, buffer_bytes(text), err);
}

// LLVM 15 writes no __hip_cuid_ symbol. But HIP's wrapper header defines this function, and without that
// header the alias information is still C++'s. C++ for OpenCL has that too, and describes its kernels'
// arguments.
static bool looks_like_hip(Bytes ir_text) {
    return (bytes_contain(ir_text, " @__cxa_pure_virtual(") ||
            bytes_contain(ir_text, "!\"Simple C++ TBAA\"")) &&
           !bytes_contain(ir_text, "!kernel_arg_addr_space");
}

static bool add_to_module(Module *module, Pipeline *pipeline, const Source *source, Error *err) {
    Buffer bitcode = {0};
    Buffer text = {0};
    bool is_ir = source->language == LANGUAGE_IR;
    bool ok =
        (is_ir ? read_ir : read_source)(&bitcode, &text, pipeline, source, err) && buffer_check(&text, err);
    buffer_add_bytes(&module->words, is_ir ? buffer_bytes(&text) : source->words);
    module->words_complete &= is_ir || source->words.data;
    module->hip_inputs += is_ir ? looks_like_hip(buffer_bytes(&text)) : source->language == LANGUAGE_HIP;
    buffer_free(&text);
    const char *path =
        ok ? pipeline_scratch_file(pipeline, path_name(source->spelled), buffer_bytes(&bitcode), err) : NULL;
    if (path)
        STRLIST_ADD(&module->flags, "-Xclang", "-mlink-bitcode-file", "-Xclang", path);
    buffer_free(&bitcode);
    return path != NULL;
}

// Whose libraries and defaults apply. OpenCL's serve a mix, as they include what HIP needs.
static Language choose_language(const Module *module, Pipeline *pipeline, const Source *sources,
                                size_t count) {
    bool hip = bytes_contain(buffer_bytes(&module->words), "__hip_cuid_");
    for (size_t i = 0; i < count; i++) {
        if (sources[i].language == LANGUAGE_OPENCL)
            return LANGUAGE_OPENCL;
        hip |= sources[i].language == LANGUAGE_HIP;
    }
    hip = hip || (module->hip_inputs == count && pipeline_follows_recipe(pipeline, RECIPE_REAL_HIP));
    return hip ? LANGUAGE_HIP : LANGUAGE_OPENCL;
}

// clang 15 links bitcode only into a module that it compiles from source, so this compiles an empty one.
static bool compile_linked(Buffer *output, Pipeline *pipeline, StrList *flags, Product product, Error *err) {
    clang_add_product_flags(flags, LANGUAGE_IR, product);
    STRLIST_ADD(flags, "-fconvergent-functions", "-Wno-empty-translation-unit", "-Wno-linker-warnings", "-x",
                "c", "-");
    return pipeline_clang(output, pipeline, flags, (Bytes){0}, err);
}

// At -O0 no pass drops unused functions, though hipcc's link does. But LLVM's linker takes an internal
// function only when something needs it. So this replaces the inputs with their linked module, its hidden
// functions internal.
static bool internalize(StrList *link_flags, Pipeline *pipeline, Error *err) {
    Buffer text = {0};
    Buffer bitcode = {0};
    clang_add_target_flags(link_flags, pipeline, LANGUAGE_IR);
    STRLIST_ADD(link_flags, "-Xclang", "-disable-llvm-passes");
    bool ok = compile_linked(&text, pipeline, link_flags, PRODUCT_IR_TEXT, err);
    buffer_replace_all(&text, "\ndefine hidden ", "\ndefine internal ");
    buffer_replace_all(&text, "\ndefine weak hidden ", "\ndefine internal ");
    buffer_replace_all(&text, "\ndefine weak_odr hidden ", "\ndefine linkonce_odr hidden ");
    ok = ok && buffer_check(&text, err) &&
         convert_ir(&bitcode, pipeline, "-", buffer_bytes(&text), PRODUCT_BITCODE, err);
    const char *path = ok ? pipeline_scratch_file(pipeline, "linked.bc", buffer_bytes(&bitcode), err) : NULL;
    strlist_free(link_flags);
    if (path)
        STRLIST_ADD(link_flags, "-Xclang", "-mlink-bitcode-file", "-Xclang", path);
    buffer_free(&bitcode);
    buffer_free(&text);
    return path != NULL;
}

static bool check_instructions(Pipeline *pipeline, const StrList *module_flags, Error *err) {
    StrList flags = {0};
    Buffer assembly = {0};
    size_t logged = pipeline->result->log.size;
    strlist_add_list(&flags, module_flags);
    bool ok = compile_linked(&assembly, pipeline, &flags, PRODUCT_ASSEMBLY, err) &&
              intrinsics_check_assembly(pipeline, buffer_bytes(&assembly), err);
    if (ok)
        buffer_truncate(&pipeline->result->log, logged);
    buffer_free(&assembly);
    strlist_free(&flags);
    return ok;
}

// The caller frees the module's flags, after a failure too.
static bool gather(Module *module, Pipeline *pipeline, const Source *sources, size_t count, Error *err) {
    *module = (Module){.words_complete = true};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_to_module(module, pipeline, &sources[i], err);

    module->language = choose_language(module, pipeline, sources, count);
    Bytes words = buffer_bytes(&module->words);
    bool cut = module->words_complete && !module->words.failed && module->language == LANGUAGE_OPENCL;
    ok = ok && device_libraries_add(&module->flags, pipeline, module->language, cut ? &words : NULL, err);
    buffer_free(&module->words);
    return ok;
}

bool step_compile_together(Buffer *output, Pipeline *pipeline, const Source *sources, size_t count,
                           Product product, bool closed, Error *err) {
    Module module;
    bool ok = gather(&module, pipeline, sources, count, err);
    if (ok && closed && module.language == LANGUAGE_HIP &&
        text_equal(options_level(pipeline->options), "-O0") &&
        pipeline_follows_recipe(pipeline, RECIPE_REAL_HIP))
        ok = internalize(&module.flags, pipeline, err);
    clang_add_target_flags(&module.flags, pipeline, LANGUAGE_IR);
    if (closed)
        clang_add_closed_flags(&module.flags, pipeline, module.language, false);
    if (ok && pipeline->has_unchecked_intrinsics && product >= PRODUCT_ASSEMBLY)
        ok = check_instructions(pipeline, &module.flags, err);
    ok = ok && compile_linked(output, pipeline, &module.flags, product, err);
    strlist_free(&module.flags);
    return ok;
}

bool step_close_together(ClosedModule *closed, Pipeline *pipeline, const Source *sources, size_t count,
                         Error *err) {
    Module module;
    bool ok = gather(&module, pipeline, sources, count, err);
    closed->language = module.language;
    clang_add_target_flags(&module.flags, pipeline, LANGUAGE_IR);
    if (ok && pipeline->has_unchecked_intrinsics)
        ok = check_instructions(pipeline, &module.flags, err);
    STRLIST_ADD(&module.flags, "-Xclang", "-disable-llvm-passes");
    ok = ok && compile_linked(&closed->ir, pipeline, &module.flags, PRODUCT_IR_TEXT, err);
    strlist_free(&module.flags);
    return ok;
}

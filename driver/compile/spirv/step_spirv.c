// From a SPIR-V module to IR for the job's target, which then goes the way of any IR input.

#include "compile/steps.h"

#include "compile/device_libraries.h"
#include "compile/spirv/spirv_amdgcn.h"
#include "compile/spirv/spirv_constants.h"
#include "compile/spirv/spirv_translator.h"
#include "ir/spirv_retarget.h"

static SpirvLibraries spirv_libraries(Pipeline *pipeline, Language language, const Buffer *spir) {
    return (SpirvLibraries){
        .private_volatiles = has_quirk(pipeline->info, QUIRK_BREAKS_FLAT_STACK_ADDRESSES) &&
                             bytes_contain(buffer_bytes(spir), " volatile ") &&
                             pipeline_follows_recipe(pipeline, RECIPE_REAL_HIP),
        .flush_denormals = device_libraries_flush_denormals(pipeline, language),
        .flat_is_default = device_libraries_have_symbol(pipeline, "opencl", "_Z9get_fencePv")};
}

static SpirvVersion newest_version(const Pipeline *pipeline, const SpirvModule *module) {
    return (SpirvVersion){
        1, !has_quirk(pipeline->info, QUIRK_SPIRV_1_4_AT_MOST) || module->flavour == SPIRV_AMDGCN ? 6 : 4};
}

static bool print_bitcode(Buffer *text, Pipeline *pipeline, const char *triple, Bytes bitcode, Error *err) {
    StrList flags = {0};
    STRLIST_ADD(&flags, "-target", triple, "-nogpulib", "-Wno-unused-command-line-argument",
                "-Wno-override-module", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-x", "ir",
                "-");
    if (has_quirk(pipeline->info, QUIRK_KEEPS_TYPED_POINTERS))
        STRLIST_ADD(&flags, "-mllvm", "-opaque-pointers");
    bool ok = pipeline_clang(text, pipeline, &flags, bitcode, err);
    strlist_free(&flags);
    return ok;
}

static bool translate_to_spir(Buffer *spir, Pipeline *pipeline, Bytes module, Error *err) {
    StrList extra = {0};
    strlist_add(&extra, "--spirv-target-env=CL2.0");
    Buffer bitcode = {0};
    bool ok = spirv_translate(&bitcode, pipeline, TRANSLATE_TO_BITCODE, module, &extra, err) &&
              print_bitcode(spir, pipeline, "spir64-unknown-unknown", buffer_bytes(&bitcode), err);
    buffer_free(&bitcode);
    strlist_free(&extra);
    return ok;
}

static bool translate_opencl(Buffer *ir_text, Pipeline *pipeline, const SpirvModule *module, Error *err) {
    Buffer spir = {0};
    bool ok =
        translate_to_spir(&spir, pipeline, spirv_bytes(module), err) &&
        spirv_retarget(ir_text, buffer_bytes(&spir), spirv_libraries(pipeline, LANGUAGE_OPENCL, &spir), err);
    buffer_free(&spir);
    return ok;
}

// Leaves `ir_text` empty unless comgr gives IR for AMDGPU, which reads the implicit arguments as v5 has them.
static bool translate_with_comgr(Buffer *ir_text, Pipeline *pipeline, const SpirvModule *module, Error *err) {
    Buffer bitcode = {0};
    bool ok = pipeline->job->version < 5 ||
              !spirv_amdgcn_ask_comgr(&bitcode, pipeline, spirv_bytes(module)) ||
              print_bitcode(ir_text, pipeline, "amdgcn-amd-amdhsa", buffer_bytes(&bitcode), err);
    if (bytes_contain(buffer_bytes(ir_text), " spir_kernel ") ||
        bytes_contain(buffer_bytes(ir_text), " spir_func "))
        buffer_truncate(ir_text, 0);
    buffer_free(&bitcode);
    return ok;
}

static bool translate_amdgcn(Buffer *ir_text, Pipeline *pipeline, const SpirvModule *module, Error *err) {
    if (!translate_with_comgr(ir_text, pipeline, module, err))
        return false;
    if (ir_text->size > 0)
        return true;
    Buffer plain = {0};
    Buffer spir = {0};
    spirv_amdgcn_make_plain(&plain, module);
    bool ok = buffer_check(&plain, err) && translate_to_spir(&spir, pipeline, buffer_bytes(&plain), err) &&
              spirv_amdgcn_retarget(ir_text, buffer_bytes(&spir), pipeline->job->version,
                                    spirv_libraries(pipeline, LANGUAGE_HIP, &spir), err);
    buffer_free(&spir);
    buffer_free(&plain);
    return ok;
}

// `applied` gets the settings of specialization constants that the module has.
static bool replace_with_ir(Source *source, StrList *applied, Pipeline *pipeline, Error *err) {
    SpirvModule module;
    if (!spirv_read(&module, source->content, err))
        return false;
    Buffer text = {0};
    bool ok =
        spirv_check(&module, newest_version(pipeline, &module), err) &&
        spirv_constants_apply(&module, applied, &pipeline->options->spec_constants, err) &&
        (module.flavour == SPIRV_AMDGCN ? translate_amdgcn : translate_opencl)(&text, pipeline, &module, err);
    ok = ok && buffer_check(&text, err);
    const char *copy = arena_text_n(&pipeline->arena, buffer_text(&text), text.size);
    *source = (Source){.spelled = source->spelled,
                       .name = "-",
                       .language = LANGUAGE_IR,
                       .content = bytes_of_text(copy),
                       .is_translated = true};
    buffer_free(&text);
    spirv_free(&module);
    return ok && arena_check(&pipeline->arena, err);
}

bool step_from_spirv(Source *sources, size_t count, Pipeline *pipeline, Error *err) {
    StrList applied = {0};
    bool ok = true;
    bool any = false;
    for (size_t i = 0; ok && i < count; i++) {
        if (sources[i].language != LANGUAGE_SPIRV)
            continue;
        any = true;
        ok = replace_with_ir(&sources[i], &applied, pipeline, err) ||
             (!err->in_log ? error_context(err, "'%s'", sources[i].spelled)
                           : error_set(err, "'%s' is not a valid SPIR-V module", sources[i].spelled) ||
                                 error_note(err, "check it with spirv-val"));
    }
    ok = ok && strlist_check(&applied, err) &&
         spirv_constants_check_applied(&applied, &pipeline->options->spec_constants, any, err);
    strlist_free(&applied);
    return ok;
}

// The pipeline of the target spirv64: OpenCL C to a portable SPIR-V module.
//
// No optimiser runs. It would make integer widths, vector sizes and intrinsics that SPIR-V lacks, and the
// module is optimised anyway when it is compiled for a processor.

#include "compile/steps.h"

#include "base/os/path.h"
#include "compile/clang_flags.h"
#include "compile/spirv/spirv_constants.h"
#include "compile/spirv/spirv_translator.h"
#include "format/spirv/spirv_order.h"

static bool check_request(const Source *sources, size_t count, Product product, Error *err) {
    for (size_t i = 0; i < count; i++)
        if (sources[i].language != LANGUAGE_OPENCL)
            return error_usage(err, "only OpenCL C compiles to spirv64, not '%s' (-x %s)", sources[i].spelled,
                               language_name(sources[i].language)) ||
                   error_note(err, "name processors in -mcpu; a generic target such as gfx11-generic covers "
                                   "a family");
    if (product == PRODUCT_ASSEMBLY)
        return error_usage(err, "spirv64 has no assembly") ||
               error_note(err, "leave out -S and read the module with spirv-dis, or add -emit-llvm");
    return true;
}

// Completes `flags`, which name the input, and runs them.
static bool run_on_ir(Buffer *output, Pipeline *pipeline, StrList *flags, Bytes input, Product product,
                      Error *err) {
    clang_add_target_flags(flags, pipeline, LANGUAGE_IR);
    clang_add_product_flags(flags, LANGUAGE_IR, product);
    bool ok = pipeline_clang(output, pipeline, flags, input, err);
    strlist_free(flags);
    return ok;
}

static bool compile_source(Buffer *output, Pipeline *pipeline, const Source *source, Product product,
                           Error *err) {
    Buffer text = {0};
    bool ok = step_front_end(&text, pipeline, source, PRODUCT_IR_TEXT, err);
    // An `inline` function counts on being inlined; the translator would make an import of it.
    buffer_replace_all(&text, "\ndefine available_externally dso_local ", "\ndefine internal ");
    buffer_replace_all(&text, "\ndefine available_externally ", "\ndefine internal ");
    StrList flags = {0};
    if (ok && (ok = buffer_check(&text, err))) {
        STRLIST_ADD(&flags, "-x", "ir", "-");
        ok = run_on_ir(output, pipeline, &flags, buffer_bytes(&text), product, err);
    }
    buffer_free(&text);
    return ok;
}

static bool link_sources(Buffer *output, Pipeline *pipeline, const Source *sources, size_t count,
                         Product product, Error *err) {
    StrList flags = {0};
    for (size_t i = 0; i < count; i++) {
        Buffer bitcode = {0};
        const char *path =
            compile_source(&bitcode, pipeline, &sources[i], PRODUCT_BITCODE, err)
                ? pipeline_scratch_file(pipeline, path_name(sources[i].spelled), buffer_bytes(&bitcode), err)
                : NULL;
        buffer_free(&bitcode);
        if (!path) {
            strlist_free(&flags);
            return false;
        }
        STRLIST_ADD(&flags, "-Xclang", "-mlink-bitcode-file", "-Xclang", path);
    }
    STRLIST_ADD(&flags, "-Wno-empty-translation-unit", "-x", "c", "-");
    return run_on_ir(output, pipeline, &flags, (Bytes){0}, product, err);
}

static bool make_ir(Buffer *output, Pipeline *pipeline, const Source *sources, size_t count, Product product,
                    Error *err) {
    return count == 1 ? compile_source(output, pipeline, sources, product, err)
                      : link_sources(output, pipeline, sources, count, product, err);
}

static bool translate(Buffer *output, Pipeline *pipeline, Bytes bitcode, Error *err) {
    StrList extra = {0};
    // 1.4 wants every variable that a kernel uses to be listed, and the translator for LLVM 15 misses some.
    STRLIST_ADD(&extra, "--spirv-max-version=1.3", "--spirv-ext=+SPV_KHR_no_integer_wrap_decoration",
                "--preserve-ocl-kernel-arg-type-metadata-through-string");
    Buffer module = {0};
    bool ok = spirv_translate(&module, pipeline, TRANSLATE_TO_SPIRV, bitcode, &extra, err) &&
              (pipeline->options->dry_run || spirv_order_blocks(output, buffer_bytes(&module), err));
    buffer_free(&module);
    strlist_free(&extra);
    return ok;
}

// A portable module is its own product, so that it can be bundled with the code made from it.
static bool pass_on(Buffer *output, Pipeline *pipeline, const Source *source, Error *err) {
    SpirvModule module;
    StrList applied = {0};
    const StrList *settings = &pipeline->options->spec_constants;
    bool ok = spirv_read(&module, source->content, err) && spirv_check(&module, module.version, err) &&
              (module.flavour == SPIRV_OPENCL ||
               error_usage(err, "'%s' is AMDGCN-flavoured SPIR-V, which is not portable", source->spelled) ||
               error_note(err, "'hsacc bundle' adds it to a bundle as it is")) &&
              spirv_constants_apply(&module, &applied, settings, err) &&
              spirv_constants_check_applied(&applied, settings, true, err);
    if (ok)
        buffer_add_bytes(output, spirv_bytes(&module));
    strlist_free(&applied);
    spirv_free(&module);
    return ok && buffer_check(output, err);
}

bool step_to_spirv(Buffer *output, Pipeline *pipeline, const Source *sources, size_t count, Error *err) {
    Product product = pipeline->job->product;
    if (count == 1 && sources->language == LANGUAGE_SPIRV && product >= PRODUCT_OBJECT)
        return pass_on(output, pipeline, sources, err);
    if (!check_request(sources, count, product, err) ||
        !spirv_constants_check_applied(&(StrList){0}, &pipeline->options->spec_constants, false, err))
        return false;
    if (product == PRODUCT_PREPROCESSED)
        return step_compile(output, pipeline, sources, product, err);
    if (product <= PRODUCT_BITCODE)
        return make_ir(output, pipeline, sources, count, product, err);
    Buffer bitcode = {0};
    bool ok = make_ir(&bitcode, pipeline, sources, count, PRODUCT_BITCODE, err) &&
              translate(output, pipeline, buffer_bytes(&bitcode), err);
    buffer_free(&bitcode);
    return ok;
}

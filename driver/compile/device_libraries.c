#include "compile/device_libraries.h"

#include "base/os/file.h"
#include "base/os/file_map.h"
#include "base/text.h"
#include "ir/bitcode/library_cut.h"

// Each is a one-constant library with an "on" and an "off" form. In link order.
typedef enum { DENORMALS_ARE_ZERO, UNSAFE_MATH, FINITE_ONLY, ROUNDED_SQRT, WAVE64, CONTROL_COUNT } Control;

static const char *const control_names[CONTROL_COUNT] = {"daz_opt", "unsafe_math", "finite_only",
                                                         "correctly_rounded_sqrt", "wavefrontsize64"};

enum { FAST_MATH = 1 << UNSAFE_MATH | 1 << FINITE_ONLY };

// The last flag wins.
static const struct {
    const char *flag;
    unsigned controls;
    bool on;
    Language only_for;
} control_flags[] = {
    {"-cl-denorms-are-zero", 1 << DENORMALS_ARE_ZERO, true, LANGUAGE_OPENCL},
    {"-fgpu-flush-denormals-to-zero", 1 << DENORMALS_ARE_ZERO, true, LANGUAGE_HIP},
    {"-fcuda-flush-denormals-to-zero", 1 << DENORMALS_ARE_ZERO, true, LANGUAGE_HIP},
    {"-fno-gpu-flush-denormals-to-zero", 1 << DENORMALS_ARE_ZERO, false, LANGUAGE_HIP},
    {"-fno-cuda-flush-denormals-to-zero", 1 << DENORMALS_ARE_ZERO, false, LANGUAGE_HIP},
    {"-cl-unsafe-math-optimizations", 1 << UNSAFE_MATH, true, LANGUAGE_NONE},
    {"-funsafe-math-optimizations", 1 << UNSAFE_MATH, true, LANGUAGE_NONE},
    {"-fno-unsafe-math-optimizations", 1 << UNSAFE_MATH, false, LANGUAGE_NONE},
    {"-cl-finite-math-only", 1 << FINITE_ONLY, true, LANGUAGE_NONE},
    {"-ffinite-math-only", 1 << FINITE_ONLY, true, LANGUAGE_NONE},
    {"-fno-finite-math-only", 1 << FINITE_ONLY, false, LANGUAGE_NONE},
    {"-cl-fast-relaxed-math", FAST_MATH, true, LANGUAGE_NONE},
    {"-ffast-math", FAST_MATH, true, LANGUAGE_NONE},
    {"-fno-fast-math", FAST_MATH, false, LANGUAGE_NONE},
    {"-cl-fp32-correctly-rounded-divide-sqrt", 1 << ROUNDED_SQRT, true, LANGUAGE_NONE},
    {"-fhip-fp32-correctly-rounded-divide-sqrt", 1 << ROUNDED_SQRT, true, LANGUAGE_HIP},
    {"-fno-hip-fp32-correctly-rounded-divide-sqrt", 1 << ROUNDED_SQRT, false, LANGUAGE_HIP},
    {"-mwavefrontsize64", 1 << WAVE64, true, LANGUAGE_NONE},
    {"-mno-wavefrontsize64", 1 << WAVE64, false, LANGUAGE_NONE},
};

static unsigned choose_controls(const Pipeline *pipeline, Language language) {
    const Processor *processor = pipeline->job->target.processor;
    // Before gfx9, only gfx801 handles denormals at full speed.
    bool slow_denormals = processor && processor->major < 9 && !text_equal(processor->name, "gfx801");
    unsigned on =
        (slow_denormals ? 1U << DENORMALS_ARE_ZERO : 0) | (language == LANGUAGE_HIP ? 1U << ROUNDED_SQRT : 0);
    const StrList *flags = &pipeline->options->compiler_flags;
    for (size_t i = 0; i < flags->count; i++)
        for (size_t row = 0; row < COUNT_OF(control_flags); row++)
            if (text_equal(flags->items[i], control_flags[row].flag) &&
                (!control_flags[row].only_for || control_flags[row].only_for == language))
                on = control_flags[row].on ? on | control_flags[row].controls
                                           : on & ~control_flags[row].controls;
    bool only_wave64 = processor && !(processor->flags & PROCESSOR_WAVE32);
    return on | (only_wave64 ? 1U << WAVE64 : 0);
}

bool device_libraries_flush_denormals(const Pipeline *pipeline, Language language) {
    return choose_controls(pipeline, language) >> DENORMALS_ARE_ZERO & 1;
}

static void link_library(StrList *flags, const char *path) {
    STRLIST_ADD(flags, "-Xclang", "-mlink-builtin-bitcode", "-Xclang", path);
}

static const char *library_path(Pipeline *pipeline, const char *name) {
    return arena_printf(&pipeline->arena, "%s/%s.bc", pipeline->info->library_folder, name);
}

// Bitcode keeps its symbols' names as plain text.
bool device_libraries_have_symbol(Pipeline *pipeline, const char *library, const char *symbol) {
    FileMap map;
    Error ignored; // linking reports it
    if (!pipeline->info->library_folder || !file_map_open(&map, library_path(pipeline, library), &ignored))
        return false;
    bool found = bytes_contain(map.bytes, symbol);
    file_map_close(&map);
    return found;
}

// Newer releases have dropped some of the small libraries.
static void link_if_present(StrList *flags, Pipeline *pipeline, const char *name) {
    const char *path = library_path(pipeline, name);
    if (file_exists(path))
        link_library(flags, path);
}

static bool link_large_libraries(StrList *flags, Pipeline *pipeline, Language language, const Bytes *words,
                                 Error *err) {
    StrList needed = {0};
    bool ok = true;
    if (language != LANGUAGE_OPENCL || !pipeline_takes_shortcut(pipeline, SHORTCUT_ANY))
        words = NULL;
    for (size_t i = 0; ok && i < CUT_LIBRARY_COUNT; i++) {
        const char *name = i == 0 && language == LANGUAGE_HIP ? "hip" : cut_libraries[i];
        Error why;
        const LibraryCutter *cutter = words ? compiler_cutter(pipeline->compiler, i, &why) : NULL;
        if (words && !cutter)
            pipeline_note_no_shortcut(pipeline, why.message);
        if (!cutter) {
            words = NULL; // what a whole library needs from the later ones is not known
            link_if_present(flags, pipeline, name);
            continue;
        }
        Buffer cut = {0};
        const char *path = NULL;
        if (library_cut(&cut, cutter, *words, &needed, err))
            path = pipeline_scratch_file(pipeline, arena_printf(&pipeline->arena, "%s.cut.bc", name),
                                         buffer_bytes(&cut), err);
        ok = path != NULL;
        if (ok)
            link_library(flags, path);
        buffer_free(&cut);
    }
    strlist_free(&needed);
    return ok;
}

static bool link_small_libraries(StrList *flags, Pipeline *pipeline, Language language, Error *err) {
    unsigned on = choose_controls(pipeline, language);
    for (unsigned i = 0; i < CONTROL_COUNT; i++)
        link_if_present(
            flags, pipeline,
            arena_printf(&pipeline->arena, "oclc_%s_%s", control_names[i], on >> i & 1 ? "on" : "off"));
    const char *processor = pipeline->job->target.name;
    Buffer name = {0};
    buffer_printf(&name, "oclc_isa_version_%s", processor + strlen("gfx"));
    const char *isa = library_path(pipeline, buffer_text(&name));
    buffer_replace_all(&name, "-", "_"); // as some comgr releases spell the generic ones
    isa = file_exists(isa) ? isa : library_path(pipeline, buffer_text(&name));
    buffer_free(&name);
    if (!file_exists(isa))
        return error_set(err, "%s has no device library for %s", pipeline->info->title, processor) ||
               error_note(err, "pick a newer toolchain, or build without the libraries: -nogpulib");
    link_library(flags, isa);
    unsigned version = pipeline->job->version < 4 ? 4 : pipeline->job->version;
    link_if_present(flags, pipeline, arena_printf(&pipeline->arena, "oclc_abi_version_%u00", version));
    return true;
}

bool device_libraries_add(StrList *flags, Pipeline *pipeline, Language language, const Bytes *words,
                          Error *err) {
    for (size_t i = 0; i < pipeline->options->paths.count; i++) {
        if (pipeline->options->paths.items[i].kind != PATH_BITCODE)
            continue;
        const char *path = pipeline->job->names->flag_paths[i];
        STRLIST_ADD(flags, "-Xclang", pipeline->options->paths.items[i].flag, "-Xclang", path);
        strlist_add(&pipeline->result->dependencies, path);
        words = NULL; // the user's library may call anything
    }
    if (pipeline->options->no_device_libraries)
        return true;
    if (!pipeline->info->library_folder)
        return error_set(err, "%s has no device libraries", pipeline->info->title) ||
               error_note(err, "install the package rocm-device-libs");
    return link_large_libraries(flags, pipeline, language, words, err) &&
           link_small_libraries(flags, pipeline, language, err);
}

#include "compile/clang_flags.h"

#include "base/os/path.h"
#include "base/text.h"
#include "compile/hip/standard_headers.h"
#include "options/build_time.h"
#include "toolchain/release.h"

#include <strings.h>

// HIP's device code follows the host's type layout and reads the host's C++ headers.
#if defined(__aarch64__)
#define HOST_TRIPLE "aarch64-unknown-linux-gnu"
#elif defined(__powerpc64__)
#define HOST_TRIPLE "powerpc64le-unknown-linux-gnu"
#else
#define HOST_TRIPLE "x86_64-unknown-linux-gnu"
#endif

// The user's -m flags are meant for the processors that are built beside the portable module.
static void add_spirv_flags(StrList *flags, const Pipeline *pipeline) {
    STRLIST_ADD(flags, "-target", "spir64-unknown-unknown", "-O3", "-fdebug-compilation-dir=.",
                "-Wno-unused-command-line-argument", "-cl-kernel-arg-info", "-Xclang", "-disable-llvm-passes",
                "-Xclang", "-disable-lifetime-markers");
    if (has_quirk(pipeline->info, QUIRK_NEEDS_TYPED_POINTERS))
        STRLIST_ADD(flags, "-Xclang", "-no-opaque-pointers");
    const StrList *given = &pipeline->options->compiler_flags;
    for (size_t i = 0; i < given->count; i++) {
        const char *flag = given->items[i];
        if ((text_equal(flag, "-Xclang") || text_equal(flag, "-mllvm")) && i + 1 < given->count)
            STRLIST_ADD(flags, flag, given->items[++i]);
        else if (!text_starts_with(flag, "-m"))
            strlist_add(flags, flag);
    }
}

void clang_add_target_flags(StrList *flags, Pipeline *pipeline, Language language) {
    if (target_is_spirv64(&pipeline->job->target)) {
        add_spirv_flags(flags, pipeline);
        return;
    }
    TargetText target = target_id(&pipeline->job->target);
    if (language == LANGUAGE_HIP) {
        STRLIST_ADD(flags, "-target", HOST_TRIPLE, "--cuda-device-only", "--no-gpu-bundle-output");
        strlist_addf(flags, "--offload-arch=%s", target.text);
    } else {
        STRLIST_ADD(flags, "-target", "amdgcn-amd-amdhsa");
        strlist_addf(flags, "-mcpu=%s", target.text);
    }
    strlist_addf(flags, "-mcode-object-version=%u", pipeline->job->version);
    STRLIST_ADD(flags, "-nogpulib", "-O3", "-fdebug-compilation-dir=.", "-Wno-unused-command-line-argument");
    // Naming the visibility stops clang from also hiding what is only declared, which a loader could
    // then not supply.
    if (pipeline->options->allow_undefined)
        strlist_add(flags, "-fvisibility=hidden");
    strlist_add_list(flags, &pipeline->options->compiler_flags);
}

// AMD GPUs have these optional parts of OpenCL C 3.0, but clang does not turn them on.
static void add_opencl_3_features(StrList *flags) {
    STRLIST_ADD(flags, "-Xclang",
                "-cl-ext=+__opencl_c_generic_address_space,+__opencl_c_program_scope_global_variables",
                "-D__opencl_c_atomic_order_acq_rel=1", "-D__opencl_c_atomic_order_seq_cst=1",
                "-D__opencl_c_atomic_scope_device=1", "-D__opencl_c_atomic_scope_all_devices=1",
                "-D__opencl_c_work_group_collective_functions=1");
}

static void add_opencl_flags(StrList *flags, const Options *options) {
    const char *standard = options->opencl_standard ? options->opencl_standard : "CL1.2";
    strlist_addf(flags, "-cl-std=%s", standard);
    if (strcasecmp(standard, "CL3.0") == 0)
        add_opencl_3_features(flags);
}

static void hide_place(StrList *flags, const char *folder, const char *name) {
    if (!text_equal(folder, "/"))
        strlist_addf(flags, "-ffile-prefix-map=%s=/hsacc/%s", folder, name);
}

// Only HIP needs a hermetic toolchain's system headers, so other languages are kept from depending on them.
static void add_sysroot_flags(StrList *flags, const Pipeline *pipeline, Language language) {
    const char *sysroot = pipeline->places.sysroot;
    if (!sysroot)
        return;
    strlist_addf(flags, "--sysroot=%s", sysroot);
    hide_place(flags, sysroot, "sysroot");
    if (language != LANGUAGE_HIP && sysroot == pipeline->info->toolchain.prefix)
        strlist_add(flags, "-nostdlibinc");
}

// The folder is PREFIX/lib/gcc/TRIPLE/VERSION, and clang names the headers by way of it.
static void add_gcc_install(StrList *flags, Pipeline *pipeline, const char *folder) {
    hide_place(flags, folder, "gcc");
    if (!has_quirk(pipeline->info, QUIRK_NO_GCC_INSTALL_DIR)) {
        strlist_addf(flags, "--gcc-install-dir=%s", folder);
        return;
    }
    // The folders that the flag stands for.
    const char *version = path_name(folder), *triple = path_name(path_folder(&pipeline->arena, folder));
    const char *const below[] = {arena_printf(&pipeline->arena, "c++/%s", version),
                                 arena_printf(&pipeline->arena, "%s/c++/%s", triple, version),
                                 arena_printf(&pipeline->arena, "c++/%s/%s", version, triple),
                                 arena_printf(&pipeline->arena, "c++/%s/backward", version)};
    for (size_t i = 0; i < COUNT_OF(below); i++)
        STRLIST_ADD(flags, "-stdlib++-isystem",
                    arena_printf(&pipeline->arena, "%s/../../../../include/%s", folder, below[i]));
}

static void add_gcc_flags(StrList *flags, Pipeline *pipeline) {
    if (pipeline->places.gcc_install) {
        add_gcc_install(flags, pipeline, pipeline->places.gcc_install);
    } else if (pipeline->places.gcc_toolchain) {
        strlist_addf(flags, "--gcc-toolchain=%s", pipeline->places.gcc_toolchain);
        hide_place(flags, path_join(&pipeline->arena, pipeline->places.gcc_toolchain, "lib/gcc"), "gcc");
        hide_place(flags, path_join(&pipeline->arena, pipeline->places.gcc_toolchain, "lib64/gcc"), "gcc");
    }
}

static void add_hip_folder(StrList *flags, Pipeline *pipeline) {
    const char *folder = pipeline->places.hip_folder;
    // Naming a system's own folder with -isystem would put it before the C++ headers that wrap it.
    if (!pipeline->places.sysroot && text_equal(folder, "/usr/include"))
        return;
    bool is_system = pipeline->places.sysroot && folder_is_a_systems(&pipeline->arena, folder);
    strlist_addf(flags, "%s%s", is_system ? "-idirafter" : "-isystem", folder);
    if (!path_is_inside(folder, pipeline->places.sysroot))
        hide_place(flags, folder, "hip/include");
}

static bool add_standard_headers(StrList *flags, Pipeline *pipeline, Error *err) {
    if (!options_allow_recipe(pipeline->options, RECIPE_REAL_HIP) ||
        options_has_flag(pipeline->options, "-nostdinc"))
        return true;
    const char *folder = standard_headers_folder(&pipeline->arena, pipeline->info);
    if (!options_has_flag(pipeline->options, "-nostdinc++"))
        strlist_addf(flags, "-isystem%s/" STANDARD_CXX_FOLDER, folder);
    strlist_addf(flags, "-isystem%s", folder);
    hide_place(flags, folder, "standard");
    return pipeline->options->dry_run || standard_headers_prepare(pipeline->info, err);
}

static bool add_hip_flags(StrList *flags, Pipeline *pipeline, Error *err) {
    const CompilerInfo *info = pipeline->info;
    strlist_addf(flags, "-std=%s",
                 pipeline->options->hip_standard ? pipeline->options->hip_standard : "c++17");
    add_gcc_flags(flags, pipeline);
    // clang would look for a ROCm of its own choosing.
    strlist_add(flags, "-nogpuinc");
    if (pipeline->options->no_hip_headers)
        return true;
    if (pipeline->hip_headers == HIP_HEADERS_NONE)
        return error_set(err, "%s has no HIP headers", info->title) ||
               error_note(err, "install them (libamdhip64-dev on Debian, hip-dev in ROCm, hip-runtime-amd in "
                               "conda), or give --hip-path=PREFIX") ||
               release_suggest(release_at(0), "has them", err);
    if (pipeline->hip_headers == HIP_HEADERS_BUILT_IN)
        STRLIST_ADD(flags, "-D__HIPCC_RTC__", "-nostdlibinc", "-nostdinc++");
    else
        strlist_addf(flags, "-isystem%s/include/cuda_wrappers", info->resource_folder);
    STRLIST_ADD(flags, "-D__HIP_PLATFORM_AMD__=");
    add_hip_folder(flags, pipeline);
    if (pipeline->hip_headers != HIP_HEADERS_BUILT_IN)
        return true;
    if (pipeline->places.sysroot) // for its other libraries
        strlist_addf(flags, "-idirafter%s",
                     path_join(&pipeline->arena, pipeline->places.sysroot, "usr/include"));
    return add_standard_headers(flags, pipeline, err);
}

static void add_wrapped_flags(StrList *flags, const Pipeline *pipeline) {
    STRLIST_ADD(flags, "-nostdinc", "-nogpuinc", "-resource-dir", pipeline->info->resource_folder);
    if (pipeline->options->hip_standard)
        strlist_addf(flags, "-std=%s", pipeline->options->hip_standard);
    strlist_add_list(flags, &pipeline->options->wrapped_flags);
}

bool clang_add_language_flags(StrList *flags, Pipeline *pipeline, Language language, Error *err) {
    const CompilerInfo *info = pipeline->info;
    clang_add_target_flags(flags, pipeline, language);
    if (!target_is_spirv64(&pipeline->job->target)) // spirv-val rejects the translators' debug information
        strlist_add_list(flags, &pipeline->options->debug_flags);
    if (pipeline->options->is_wrapped) {
        add_wrapped_flags(flags, pipeline);
        return true;
    }
    add_sysroot_flags(flags, pipeline, language);
    if (!language_is_source(language))
        return true;
    if (!info->resource_folder)
        return error_set(err, "%s lacks clang's own headers (opencl-c-base.h)", info->title) ||
               error_note(err,
                          "install libclang-common-%u-dev on Debian, rocm-llvm in ROCm, or clang-%u in conda",
                          info->llvm_major, info->llvm_major);
    STRLIST_ADD(flags, "-resource-dir", info->resource_folder);
    hide_place(flags, info->resource_folder, "clang");
    if (language == LANGUAGE_HIP)
        return add_hip_flags(flags, pipeline, err);
    add_opencl_flags(flags, pipeline->options);
    return true;
}

// Copied commands have -I/usr/include, which means nothing on the machine's own headers. Before a sysroot's
// it would mix two C libraries.
static const char *spell_path_flag(Pipeline *pipeline, size_t index) {
    const PathFlag *flag = &pipeline->options->paths.items[index];
    bool is_system = !pipeline->options->is_wrapped && pipeline->places.sysroot &&
                     flag->kind <= PATH_SYSTEM_FOLDER &&
                     folder_is_a_systems(&pipeline->arena, path_resolve(&pipeline->arena, flag->path));
    return is_system ? "-idirafter" : flag->flag;
}

void clang_add_macro_flags(StrList *flags, const Pipeline *pipeline, const StrList *macros) {
    build_time_add_clang_flags(flags, pipeline->options->epoch,
                               has_quirk(pipeline->info, QUIRK_NO_SOURCE_DATE_EPOCH));
    strlist_add_list(flags, macros);
}

void clang_add_path_flags(StrList *flags, Pipeline *pipeline, Language language, unsigned kinds) {
    if (pipeline->options->opencl_header && language == LANGUAGE_OPENCL && kinds & 1U << PATH_HEADER)
        STRLIST_ADD(flags, "-include", OPENCL_HEADER);
    for (size_t i = 0; i < pipeline->options->paths.count; i++)
        if (kinds & 1U << pipeline->options->paths.items[i].kind)
            STRLIST_ADD(flags, spell_path_flag(pipeline, i), pipeline->job->names->flag_paths[i]);
}

bool clang_add_source_flags(StrList *flags, Pipeline *pipeline, const Source *source, Error *err) {
    clang_add_macro_flags(flags, pipeline, &pipeline->options->macros);
    // The user's -isystem folders come before the toolchain's.
    clang_add_path_flags(flags, pipeline, source->language, PATHS_FOLDERS | PATHS_HEADERS);
    STRLIST_ADD(flags, "-x", language_name(source->language), source->name);
    return clang_add_language_flags(flags, pipeline, source->language, err);
}

bool clang_drops_unused(const Pipeline *pipeline, Language language) {
    return language == LANGUAGE_HIP || has_quirk(pipeline->info, QUIRK_COPIES_KERNELS);
}

// Drops the functions that no kernel calls, as clang's driver does by itself for a HIP source.
void clang_add_closed_flags(StrList *flags, const Pipeline *pipeline, Language language, bool from_source) {
    if (clang_drops_unused(pipeline, language) && !(language == LANGUAGE_HIP && from_source))
        STRLIST_ADD(flags, "-mllvm", "-amdgpu-internalize-symbols");
}

void clang_add_product_flags(StrList *flags, Language language, Product product) {
    static const char *const stops[][3] = {
        [PRODUCT_PREPROCESSED] = {"-E"},
        [PRODUCT_IR_TEXT] = {"-S", "-emit-llvm"},
        [PRODUCT_BITCODE] = {"-c", "-emit-llvm"},
        [PRODUCT_ASSEMBLY] = {"-S"},
        [PRODUCT_OBJECT] = {"-c"},
    };
    // For HIP, -c would go on to link, with a program that comgr cannot run.
    if (language == LANGUAGE_HIP && product == PRODUCT_OBJECT)
        STRLIST_ADD(flags, "-S", "-Xclang", "-emit-obj");
    else
        strlist_add_array(flags, stops[product]);
}

// Code flags are taken from the driver's arguments, which comgr's clang reads alike. Whatever the driver has
// found on the machine or in the environment is taken from the step itself.
#include "launcher/device_options.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "base/os/path.h"
#include "base/text.h"
#include "compile/hip/hip_header.h"
#include "options/build_time.h"
#include "options/known_flags.h"

// The driver's arguments that the step shows in full, or that concern only the other steps.
// clang-format off
static const char *const settled_pairs[] = {
    "-o", "-x", "-D", "-U", "-I", "-iquote", "-isystem", "-idirafter", "-cxx-isystem", "-isysroot", "-include",
    "-imacros", "-MF", "-MT", "-MQ", "-B", "-L", "-l", "-Xlinker", "-target", "-resource-dir", "--sysroot", NULL};
static const char *const settled[] = {
    "-c", "-pipe", "-MD", "-MMD", "-MP", "-B*", "-L*", "-l*", "-Wl,*", "-shared", "-rdynamic", "-Qunused-arguments",
    "--driver-mode=*", "--target=*", "--sysroot=*", "--gcc-*", "-stdlib=*", "-resource-dir=*", "--rtlib=*", "-rtlib=*",
    "--unwindlib=*", "-unwindlib=*", "-f*rtlib-add-rpath", "-fuse-ld=*", "--config*", "--no-default-config",
    "-no-canonical-prefixes", "-nostdinc", "-nostdinc++", "-nostdlibinc", "-nogpuinc", "-nogpulib", "--no-offload-inc",
    "--no-offloadlib", "--hip-version=*", "--hip-path=*", "--rocm-path=*", "--hip-link", "--hip-device-lib*=*",
    "--rocm-device-lib-path=*", "--offload-arch=*", "--no-offload-arch=*", "--cuda-gpu-arch=*", "--amdgpu-target=*",
    "--offload-compress*", "--no-offload-compress", "--offload-jobs=*", "-parallel-jobs=*", "--cuda-device-only",
    "--offload-device-only", "--gpu-bundle-output", "--no-gpu-bundle-output", "--no-offload-new-driver",
    "-flto-partitions=*", "-std=*", "--std=*", "-cuid=*", "-fuse-cuid=hash", "-march=*", "-mtune=*", "-m*sse[0-9]*", "-m*avx*", "-m*fma",
    "-m*f16c", "-m*bmi*", "-m*popcnt", "-m*omit-leaf-frame-pointer", NULL};

// The step's flags that say where the installation's headers are, and what the host is.
static const char *const found_pairs[] = {
    "-internal-isystem", "-internal-externc-isystem", "-idirafter", "-c-isystem", "-cxx-isystem", "-isysroot",
    "-aux-triple", "-aux-target-cpu", "-aux-target-feature", NULL};
// clang-format on

static const PathFlag path_flags[] = {
    {"-I", NULL, PATH_USER_FOLDER},
    {"-iquote", NULL, PATH_USER_FOLDER},
    {"-isystem", NULL, PATH_SYSTEM_FOLDER},
    {"-include", NULL, PATH_HEADER},
    {"-imacros", NULL, PATH_MACROS},
    {"-mlink-builtin-bitcode", NULL, PATH_BITCODE},
    {"-mlink-bitcode-file", NULL, PATH_BITCODE},
};

static bool is_one_of(const char *argument, const char *const *patterns) {
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, argument, 0) == 0)
            return true;
    return false;
}

// The first is the compiler, and the question's two flags are among the rest.
static void select_code_flags(StrList *flags, const StrList *arguments, const char *source) {
    StrList asked = {0};
    for (size_t i = 1; i < arguments->count; i++) {
        const char *argument = arguments->items[i];
        bool is_asked = (text_equal(argument, "-###") || text_equal(argument, "-frecord-command-line")) &&
                        !strlist_contains(&asked, argument);
        if (is_asked)
            strlist_add(&asked, argument);
        else if (text_equal(argument, "-mllvm") && i + 1 < arguments->count)
            STRLIST_ADD(flags, argument, arguments->items[++i]);
        else if (is_one_of(argument, settled_pairs))
            i++;
        else if (!is_one_of(argument, settled) && !text_equal(argument, source))
            strlist_add(flags, argument);
    }
    strlist_free(&asked);
}

static bool read_code_flags(Options *options, const DriverStep *step, const char *source, Refusal *refusal) {
    StrList flags = {0};
    Error err;
    const char *level = command_find(&step->command, "-O"), *standard = command_find(&step->command, "-std=");
    select_code_flags(&flags, &step->driver_arguments, source);
    STRLIST_ADD(&flags, level ? level : "-O0", standard);
    if (command_find(&step->command, "-debug-info-kind="))
        STRLIST_ADD(&flags, command_find(&step->command, "-fdebug-compilation-dir="));

    const char *unknown = known_flags_find_unsafe(&flags, SHORTCUT_BEFORE_IR);
    const FlagSet set = {options_code_flags, options};
    bool ok = unknown ? refuse(refusal, REFUSAL_UNKNOWN_FLAG, unknown)
                      : (strlist_check(&flags, &err) && flags_parse(&set, 1, &options->arena, &flags, &err) &&
                         options_finish(options, &err)) ||
                            refuse(refusal, REFUSAL_UNKNOWN_FLAG, err.message);
    strlist_free(&flags);
    return ok && (options->targets.count == 1 ||
                  refuse(refusal, REFUSAL_UNKNOWN_STEP, "it names no one processor"));
}

// False when it is no flag that takes the next argument in this way.
static bool read_pair(Options *options, const char *flag, const char *value) {
    if (text_equal(flag, "-D") || text_equal(flag, "-U")) {
        strlist_addf(&options->macros, "%s%s", flag, value);
    } else if (is_one_of(flag, found_pairs)) {
        STRLIST_ADD(&options->wrapped_flags, "-Xclang", flag, "-Xclang", value);
    } else if (text_equal(flag, "-include") && text_equal(value, HIP_WRAPPER_HEADER) &&
               options->no_hip_headers) {
        options->no_hip_headers = false;
    } else {
        size_t row = 0;
        while (row < COUNT_OF(path_flags) && !text_equal(flag, path_flags[row].flag))
            row++;
        if (row == COUNT_OF(path_flags))
            return false;
        options->arena.failed |= !VECTOR_PUSH(&options->paths, (PathFlag){flag, value, path_flags[row].kind});
    }
    return true;
}

static void read_step(Options *options, const StrList *command) {
    options->no_hip_headers = true;
    for (size_t i = 2; i + 1 < command->count; i++) {
        const char *flag = command->items[i];
        if (text_equal(flag, "-MT") || text_equal(flag, "-mllvm") ||
            read_pair(options, flag, command->items[i + 1]))
            i++;
        else if (text_starts_with(flag, "-D") || text_starts_with(flag, "-U"))
            strlist_add(&options->macros, flag);
        else if (text_starts_with(flag, "-I")) // from CPATH
            (void)read_pair(options, "-I", flag + strlen("-I"));
    }
}

// Unless a flag gives the compiler's code object version, only its choice of a library shows it.
static void read_version(Options *options) {
    for (size_t i = 0; i < options->paths.count && options->code_object_version == 0; i++) {
        const char *number = text_after(path_name(options->paths.items[i].path), "oclc_abi_version_");
        if (options->paths.items[i].kind == PATH_BITCODE && number && is_digit(*number))
            options->code_object_version = (unsigned)(*number - '0');
    }
}

// A stored result cannot tell the time. A source that asks for it then fails here, and goes to the real
// compiler.
static void withhold_time(Options *options) {
    const char *epoch = getenv(EPOCH_VARIABLE);
    if (!epoch || !*epoch)
        STRLIST_ADD(&options->wrapped_flags, "-Wno-builtin-macro-redefined", "-U__DATE__", "-U__TIME__",
                    "-U__TIMESTAMP__", "-D__DATE__=no__DATE__", "-D__TIME__=no__TIME__",
                    "-D__TIMESTAMP__=no__TIMESTAMP__");
}

bool device_options_read(Options *options, const DriverStep *step, Refusal *refusal) {
    const StrList *command = &step->command;
    const char *source = command->items[command->count - 1], *language = command_value(command, "-x");
    if (!language || !text_equal(language, "hip") || text_equal(source, "-"))
        return refuse(refusal, REFUSAL_NOT_A_COMPILE, source);
    if (!read_code_flags(options, step, source, refusal))
        return false;
    read_step(options, command);
    read_version(options);
    withhold_time(options);
    options->is_wrapped = options->no_device_libraries = options->no_record = true;
    options->root = ".";
    return (VECTOR_PUSH(&options->inputs, (Input){.path = source, .language = LANGUAGE_HIP}) &&
            !options->arena.failed && !options->macros.failed && !options->wrapped_flags.failed) ||
           refuse(refusal, REFUSAL_FAILED, "out of memory");
}

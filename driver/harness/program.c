#include "harness/program.h"

#include "base/os/path.h"
#include "base/text.h"
#include "format/container/container.h"
#include "harness/description/platform.h"

static bool add_targets(void *context, const ImageGroup *group, Error *err) {
    Program *program = context;
    for (size_t i = 0; i < group->count; i++) {
        const Image *image = &group->images[i];
        program->has_spirv |= image->kind == IMAGE_SPIRV;
        if (image->kind == IMAGE_CODE_OBJECT &&
            !target_list_add(&program->prebuilt_targets, &image->target, err))
            return false;
    }
    return true;
}

static bool is_text(Bytes content) {
    return content.size == 0 || !memchr(content.data, 0, content.size);
}

// Text under a suffix that names no language is OpenCL, like piglit's .inc files.
static bool identify(Program *program, Error *err) {
    const char *path = program->description.program;
    if (program->description.inline_source.data) {
        program->language = LANGUAGE_OPENCL;
        return true;
    }
    if (!file_map_open(&program->prebuilt, path, err))
        return false;
    Language named = language_by_suffix(path);
    if (named != LANGUAGE_NONE && named != LANGUAGE_OBJECT)
        program->language = named;
    else if (is_text(program->prebuilt.bytes))
        program->language = LANGUAGE_OPENCL;
    if (program->language != LANGUAGE_NONE) {
        file_map_close(&program->prebuilt);
        program->prebuilt = (FileMap){0};
        return true;
    }
    if (!container_walk(program->prebuilt.bytes, add_targets, program, err))
        return error_context(err, "%s", path);
    return program->prebuilt_targets.count > 0 || program->has_spirv ||
           error_set(err, "'%s' holds no machine code or SPIR-V", path);
}

bool program_read(Program *program, const char *test_path, const StrList *macros, const char *built,
                  Error *err) {
    TestDescription *description = &program->description;
    if (!description_read_with(description, test_path, macros, err))
        return false;
    if (built) {
        description->program = built;
        description->inline_source = (Bytes){0};
    }
    return identify(program, err);
}

void program_free(Program *program) {
    description_free(&program->description);
    file_map_close(&program->prebuilt);
    VECTOR_FREE(&program->prebuilt_targets);
}

static bool merge_options(Options *options, const Program *program, const Options *command, Error *err) {
    const TestDescription *description = &program->description;
    const FlagSet set = {options_code_flags, options};
    if (!options_copy(options, command, err))
        return false;
    if (!flags_parse(&set, 1, &options->arena, &description->build_options, err))
        return error_context(err, "build_options");
    options->verbose = false;
    for (size_t i = 0; i < command->compiler_flags.count; i++)
        if (text_starts_with(command->compiler_flags.items[i], "-O"))
            strlist_add(&options->compiler_flags, command->compiler_flags.items[i]);
    PathFlag beside = {"-I", path_folder(&options->arena, description->path), PATH_USER_FOLDER};
    if (description->inline_source.data && !VECTOR_PUSH(&options->paths, beside))
        return error_no_memory(err);
    return strlist_check(&options->compiler_flags, err) && arena_check(&options->arena, err);
}

// Like piglit, takes the newest version that the device has and the program allows.
static bool act_as_runtime(Options *options, const TestDescription *description, Error *err) {
    unsigned version = description->clc_version_max;
    if (version == 0 || version > PLATFORM_OPENCL_VERSION)
        version = PLATFORM_OPENCL_VERSION;
    if (!options->opencl_standard)
        options->opencl_standard = arena_printf(&options->arena, "CL%u.%u", version / 10, version % 10);
    StrList macros = {0};
    platform_add_macros(&macros);
    strlist_add_list(&macros, &options->macros);
    strlist_free(&options->macros);
    options->macros = macros;
    return strlist_check(&macros, err) && arena_check(&options->arena, err);
}

static bool run_via_spirv(TaskResult *result, Toolset *toolset, const Task *task, Error *err) {
    Task to_spirv = *task;
    if (!target_parse(&to_spirv.target, TARGET_SPIRV64, err) || !toolset_run(result, toolset, &to_spirv, err))
        return false;
    TaskResult module = *result;
    *result = (TaskResult){0};
    Task from_spirv = *task;
    from_spirv.inputs = &(Input){"-", LANGUAGE_SPIRV, buffer_bytes(&module.output)};
    bool ok = toolset_run(result, toolset, &from_spirv, err);
    buffer_add_bytes(&module.log, buffer_bytes(&result->log));
    buffer_truncate(&result->log, 0);
    buffer_add_bytes(&result->log, buffer_bytes(&module.log));
    task_result_free(&module);
    return ok;
}

bool program_build(TaskResult *result, SourceFacts *facts, SimChecks *checks, const Program *program,
                   const Options *command, Toolset *toolset, const Target *target, bool via_spirv,
                   Error *err) {
    const TestDescription *description = &program->description;
    const Input input = {description->inline_source.data ? "-" : description->program, program->language,
                         description->inline_source};
    Options options = {0};
    const Task task = {&options, &input, 1, *target, PRODUCT_CODE_OBJECT};
    bool ok = merge_options(&options, program, command, err) &&
              (program->language != LANGUAGE_OPENCL || act_as_runtime(&options, description, err)) &&
              (via_spirv && program->language != LANGUAGE_SPIRV ? run_via_spirv
                                                                : toolset_run)(result, toolset, &task, err);
    ok = ok && checked_build_choose_rules(checks, task.options, err);
    if (ok && !via_spirv && description->cases.count > 0)
        checked_build_complete(result, facts, checks, toolset, &task);
    options_free(&options);
    return ok;
}

static void add_portable_flags(StrList *flags, const Options *options, const TestDescription *description) {
    strlist_add_list(flags, &options->macros);
    for (size_t i = 0; i < options->paths.count; i++)
        if (options->paths.items[i].kind == PATH_USER_FOLDER ||
            options->paths.items[i].kind == PATH_SYSTEM_FOLDER)
            strlist_addf(flags, "-I%s", options->paths.items[i].path);
    for (size_t i = 0; i < options->compiler_flags.count; i++)
        if (text_starts_with(options->compiler_flags.items[i], "-cl-"))
            strlist_add(flags, options->compiler_flags.items[i]);
    // Not every device has OpenCL C 2.0, so it is asked for only when needed.
    if (options->opencl_standard)
        strlist_addf(flags, "-cl-std=%s", options->opencl_standard);
    else if (description->clc_version_min >= 20)
        strlist_add(flags, "-cl-std=CL2.0");
}

ReferenceProgram *program_build_reference(const Program *program, const Options *command,
                                          Reference *reference, Error *err) {
    Options options = {0};
    StrList flags = {0};
    ReferenceProgram *built = NULL;
    if (merge_options(&options, program, command, err)) {
        add_portable_flags(&flags, &options, &program->description);
        if (strlist_check(&flags, err))
            built = reference_build(reference, &program->description, &flags, err);
    }
    strlist_free(&flags);
    options_free(&options);
    return built;
}

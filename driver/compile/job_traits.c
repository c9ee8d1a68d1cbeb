// What a job's result depends on, apart from its files.

#include "compile/job.h"

#include "base/os/file_map.h"
#include "format/container/select.h"

#include <sys/stat.h>

typedef struct {
    const Target *target;
    bool found;
} SpirvSearch;

static bool look_for_spirv(void *context, const ImageGroup *group, Error *err) {
    (void)err;
    SpirvSearch *search = context;
    const Image *image = select_link_input(group, search->target);
    search->found |= image && image->kind == IMAGE_SPIRV;
    return true;
}

// Under any name, a binary input may be a module or a bundle with one.
static bool brings_spirv(const Input *input, const Target *target) {
    FileMap map = {.bytes = input->content};
    Error ignored;      // the job reports it
    struct stat status; // a pipe can be read only once
    if (!input->content.data && (stat(input->path, &status) != 0 || !S_ISREG(status.st_mode) ||
                                 !file_map_open(&map, input->path, &ignored)))
        return false;
    SpirvSearch search = {target, language_by_content(map.bytes) == LANGUAGE_SPIRV};
    if (container_is_wrapper(map.bytes))
        (void)container_walk(map.bytes, look_for_spirv, &search, &ignored);
    if (!input->content.data)
        file_map_close(&map);
    return search.found;
}

bool job_has_language(const Job *job, Language language) {
    for (size_t i = 0; i < job->input_count; i++)
        if (job->inputs[i].language == language)
            return true;
    return false;
}

bool job_splits(const Job *job) {
    return job->options->split_kernels && job->product == PRODUCT_CODE_OBJECT &&
           !target_is_spirv64(&job->target);
}

static bool heeds(const Job *job, const PathFlag *flag) {
    return job->input_count == 0 ||
           ((flag->kind == PATH_SYSROOT || job_has_language(job, LANGUAGE_HIP)) && header_places_take(flag));
}

HeaderPlaces job_given_places(Arena *arena, const Job *job) {
    if (job_has_language(job, LANGUAGE_HIP))
        return header_places_given(arena, job->options);
    return (HeaderPlaces){.sysroot = header_places_last(arena, job->options, PATH_SYSROOT)};
}

static ComponentSet hip_components(const Job *job) {
    Arena arena = {0};
    HeaderPlaces given = job_given_places(&arena, job);
    ComponentSet used = (unsigned)(!given.hip_folder && !job->options->no_hip_headers)
                            << COMPONENT_HIP_HEADERS |
                        (unsigned)!given.sysroot << COMPONENT_SYSTEM_HEADERS;
    arena_free(&arena);
    return used;
}

ComponentSet job_components(const Job *job) {
    ComponentSet used = 1 << COMPONENT_COMGR | 1 << COMPONENT_LLVM;
    // Its headers and libraries are another compiler's, and the facts cover them.
    if (job->options->is_wrapped)
        return used;
    if (target_is_spirv64(&job->target))
        return used | 1 << COMPONENT_CLANG_HEADERS |
               (unsigned)(job->product >= PRODUCT_OBJECT) << COMPONENT_SPIRV_TRANSLATOR;
    for (size_t i = 0; i < job->input_count; i++) {
        Language language = job->inputs[i].language;
        bool is_assembly = language == LANGUAGE_ASSEMBLY || language == LANGUAGE_ASSEMBLY_CPP;
        if (!is_assembly && !job->options->no_device_libraries) // an object file may turn out to be bitcode
            used |= 1 << COMPONENT_DEVICE_LIBRARIES;
        if (language_is_source(language))
            used |= 1 << COMPONENT_CLANG_HEADERS;
        else if (language == LANGUAGE_SPIRV || brings_spirv(&job->inputs[i], &job->target))
            used |= 1 << COMPONENT_SPIRV_TRANSLATOR;
    }
    return job_has_language(job, LANGUAGE_HIP) ? used | hip_components(job) : used;
}

void job_add_flags(StrList *flags, const Job *job) {
    const Options *options = job->options;
    strlist_addf(flags, "-mcpu=%s", target_id(&job->target).text);
    strlist_addf(flags, "-mcode-object-version=%u", job->version);
    if (options->opencl_standard)
        strlist_addf(flags, "-cl-std=%s", options->opencl_standard);
    if (options->hip_standard)
        strlist_addf(flags, "-std=%s", options->hip_standard);
    strlist_add_list(flags, &options->macros);
    if (options->opencl_header && (job->input_count == 0 || job_has_language(job, LANGUAGE_OPENCL)))
        STRLIST_ADD(flags, "-include", OPENCL_HEADER);
    for (size_t i = 0; i < options->paths.count; i++) {
        const PathFlag *path = &options->paths.items[i];
        if (path->kind == PATH_BITCODE)
            STRLIST_ADD(flags, "-Xclang", path->flag, "-Xclang", job->names->flag_paths[i]);
        else if (!path_kind_is_installation(path->kind))
            STRLIST_ADD(flags, path->flag, job->names->flag_paths[i]);
        else if (heeds(job, path))
            strlist_addf(flags, "%s=%s", path->flag, job->names->flag_paths[i]);
    }
    strlist_add_list(flags, &options->compiler_flags);
    strlist_add_list(flags, &options->debug_flags);
    strlist_add_list(flags, &options->linker_flags);
    for (size_t i = 0; i < options->spec_constants.count; i++)
        strlist_addf(flags, "--spec-constant=%s", options->spec_constants.items[i]);
    const struct {
        bool given;
        const char *flag;
    } switches[] = {{options->relocatable_code, "-fgpu-rdc"},
                    {options->no_device_libraries, "-nogpulib"},
                    {options->no_hip_headers, "-nogpuinc"},
                    {options->allow_undefined, "--allow-undefined"},
                    {options->split_kernels, "--split-kernels"}};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (switches[i].given)
            strlist_add(flags, switches[i].flag);
}

// What a job's result depends on, apart from its files.

#include "compile/job.h"

#include "base/file_map.h"
#include "format/select.h"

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

ComponentSet job_components(const Job *job) {
    ComponentSet used = 1 << COMPONENT_COMGR | 1 << COMPONENT_LLVM;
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
        if (language == LANGUAGE_HIP && !job->options->no_hip_headers)
            used |= 1 << COMPONENT_HIP_HEADERS;
    }
    return used;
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
    for (size_t i = 0; i < options->paths.count; i++) {
        const PathFlag *path = &options->paths.items[i];
        if (path->kind == PATH_BITCODE)
            STRLIST_ADD(flags, "-Xclang", path->flag, "-Xclang", job->names->flag_paths[i]);
        else
            STRLIST_ADD(flags, path->flag, job->names->flag_paths[i]);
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
                    {options->allow_undefined, "--allow-undefined"}};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (switches[i].given)
            strlist_add(flags, switches[i].flag);
}

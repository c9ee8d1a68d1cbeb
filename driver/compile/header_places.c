#include "compile/header_places.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"

static const char *find_hip_folder(Arena *arena, const char *prefix, const char *folders) {
    const char *header = path_find(arena, prefix, arena_printf(arena, "%s/hip/hip_runtime.h", folders));
    return header ? path_resolve(arena, path_folder(arena, path_folder(arena, header))) : NULL;
}

static const char *locate(Arena *arena, const PathFlag *flag) {
    if (flag->kind == PATH_HIP || flag->kind == PATH_ROCM)
        return find_hip_folder(arena, flag->path, "{include,hip/include,usr/include}");
    return folder_exists(flag->path) ? path_resolve(arena, flag->path) : NULL;
}

bool header_places_take(const PathFlag *flag) {
    Arena arena = {0};
    bool found = locate(&arena, flag) != NULL;
    arena_free(&arena);
    return found;
}

const char *header_places_last(Arena *arena, const Options *options, PathKind kind) {
    const char *found = NULL;
    for (size_t i = options->paths.count; !found && i-- > 0;)
        if (options->paths.items[i].kind == kind)
            found = locate(arena, &options->paths.items[i]);
    return found;
}

bool folder_is_a_systems(Arena *arena, const char *folder) {
    return text_ends_with(folder, "/usr/include") && file_exists(path_join(arena, folder, "stdlib.h"));
}

HeaderPlaces header_places_given(Arena *arena, const Options *options) {
    HeaderPlaces given = {header_places_last(arena, options, PATH_HIP),
                          header_places_last(arena, options, PATH_SYSROOT),
                          header_places_last(arena, options, PATH_GCC_INSTALL),
                          header_places_last(arena, options, PATH_GCC_TOOLCHAIN)};
    if (!given.hip_folder)
        given.hip_folder = header_places_last(arena, options, PATH_ROCM);
    if (!given.hip_folder && given.sysroot)
        given.hip_folder = find_hip_folder(arena, given.sysroot, "usr/include");
    // Where HIP's headers lie among a C library's, they can be had only together.
    if (!given.sysroot && given.hip_folder && folder_is_a_systems(arena, given.hip_folder))
        given.sysroot = path_folder(arena, path_folder(arena, given.hip_folder));
    return given;
}

HeaderPlaces header_places_used(HeaderPlaces given, const CompilerInfo *info) {
    if (!given.hip_folder)
        given.hip_folder = info->hip_folder;
    if (!given.sysroot && info->toolchain.loader)
        given.sysroot = info->toolchain.prefix;
    return given;
}

HipHeaders header_places_hip(HeaderPlaces given, const CompilerInfo *info) {
    return given.hip_folder ? HIP_HEADERS_INSTALLED : info->hip_headers;
}

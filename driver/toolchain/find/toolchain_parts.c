#include "toolchain/find/toolchain_parts.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/text.h"
#include "store/sealed.h"
#include "store/stamp.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define CLANG_FOLDERS "{lib/llvm/lib,llvm/lib,lib/llvm-%u/lib,lib64/rocm/llvm/lib,lib,lib64}/clang/%u{,.*}"

static const char *const hiprtc_patterns[] = {"{lib,lib64,lib/*-linux-gnu}/libhiprtc-builtins.so*", NULL};
static const char *const hip_patterns[] = {"{include,hip/include}/hip/hip_runtime.h", NULL};
static const char *const library_patterns[] = {
    "{.,lib,lib64,lib/*-linux-gnu,lib/llvm}/amdgcn/bitcode/ocml.bc",
    "{lib/llvm/lib,lib}/clang/*/lib/amdgcn/bitcode/ocml.bc", NULL};

static bool ask_worker(Buffer *answer_text, Worker *worker, WireKind kind, const char *path, Error *err) {
    Session session;
    if (!session_open(&session, worker, err))
        return false;
    WireMessage answer;
    Buffer printed = {0};
    Bytes field = bytes_of_text(path);
    bool ok = session_call(&answer, &printed, &session, kind, &field, 1, err);
    if (ok && answer_text)
        buffer_add_bytes(answer_text, answer.fields[0]);
    buffer_free(&printed);
    buffer_free(&answer.storage);
    session_close(&session);
    return ok;
}

// Copies the content of every folder named "bitcode" below `from`.
static bool copy_libraries(Arena *arena, const char *from, const char *to, Error *err) {
    StrList names = {0};
    folder_list(&names, from);
    bool ok = strlist_check(&names, err);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *path = path_join(arena, from, names.items[i]);
        Buffer content = {0};
        if (folder_exists(path))
            ok = copy_libraries(arena, path, to, err);
        else if (text_equal(path_name(from), "bitcode"))
            ok = file_read(&content, path, err) &&
                 file_write(path_join(arena, to, names.items[i]), buffer_bytes(&content), err);
        buffer_free(&content);
    }
    strlist_free(&names);
    return ok;
}

// The libraries inside comgr always match its compiler. Installed ones may be absent, or from
// another release.
static bool unpack_libraries(const CompilerInfo *info, Arena *arena, Worker *worker, Error *err) {
    const char *spilled = path_join(arena, worker_scratch(worker), "spilled");
    const char *folder = path_join(arena, info->prepared, "bitcode");
    bool ok = folder_create(folder, err) && folder_create(spilled, err) &&
              ask_worker(NULL, worker, WIRE_UNPACK_LIBRARIES, spilled, err) &&
              copy_libraries(arena, spilled, folder, err);
    folder_remove(spilled);
    return ok;
}

static const char *built_in_header(const CompilerInfo *info, Arena *arena) {
    return path_join(arena, info->prepared, "include/hip/hip_runtime.h");
}

const char *toolchain_parts_hiprtc(const CompilerInfo *info, Arena *arena) {
    if (toolchain_find_file(arena, &info->toolchain, hip_patterns))
        return NULL;
    return toolchain_find_file(arena, &info->toolchain, hiprtc_patterns);
}

static bool unpack_hiprtc_header(const CompilerInfo *info, Arena *arena, Worker *worker, Error *err) {
    // Their content is part of the one built-in header.
    static const char *const contained[] = {"hip_fp16.h", "hip_vector_types.h", "hip_common.h"};
    const char *library = toolchain_parts_hiprtc(info, arena);
    if (!library)
        return true;
    const char *header = built_in_header(info, arena);
    const char *folder = path_folder(arena, header);
    Buffer text = {0};
    buffer_add_text(&text, "#pragma once\n");
    bool ok = folder_create(folder, err) && ask_worker(&text, worker, WIRE_HIPRTC_HEADER, library, err);
    for (size_t i = 0; ok && i < COUNT_OF(contained); i++)
        ok = file_write(path_join(arena, folder, contained[i]),
                        bytes_of_text("#include <hip/hip_runtime.h>\n"), err);
    ok = ok && buffer_check(&text, err) && file_write(header, buffer_bytes(&text), err);
    buffer_free(&text);
    return ok;
}

// The seal holds a digest of the parts' content, and their stamp, which saves reading them while it lasts.
enum { SEAL_CONTENT, SEAL_STAMP, SEAL_PART_COUNT };

static const char *seal_path(const CompilerInfo *info, Arena *arena) {
    return path_join(arena, info->prepared, "parts.seal");
}

typedef struct {
    StrList paths;
    Digest stamp;
    bool settled;
} Parts;

static Parts list_parts(const CompilerInfo *info, Arena *arena) {
    static const char *const folders[] = {"bitcode", "include/hip"};
    Parts parts = {0};
    Stamp stamp = stamp_start();
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *folder = path_join(arena, info->prepared, folders[i]);
        int opened = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
        if (opened < 0)
            continue;
        StrList names = {0};
        folder_list(&names, folder);
        for (size_t k = 0; k < names.count; k++)
            if (names.items[k][0] != '.' && S_ISREG(stamp_add(&stamp, opened, names.items[k])))
                strlist_add(&parts.paths, path_join(arena, folder, names.items[k]));
        strlist_free(&names);
        close(opened);
    }
    parts.settled = stamp_is_settled(&stamp);
    parts.stamp = hasher_finish(&stamp.hasher);
    return parts;
}

static bool hash_parts(Digest *digest, const Parts *parts, Error *err) {
    Hasher hasher = hasher_start();
    bool ok = strlist_check(&parts->paths, err);
    for (size_t i = 0; ok && i < parts->paths.count; i++) {
        Buffer content = {0};
        ok = file_read(&content, parts->paths.items[i], err);
        hasher_add(&hasher, path_name(parts->paths.items[i]), buffer_bytes(&content));
        buffer_free(&content);
    }
    *digest = hasher_finish(&hasher);
    return ok;
}

static bool write_seal(const char *path, const Parts *parts, const Digest *content, Error *err) {
    const Bytes seal[SEAL_PART_COUNT] = {bytes_of_text(content->hex),
                                         bytes_of_text(parts->settled ? parts->stamp.hex : "")};
    return sealed_write(path, seal, SEAL_PART_COUNT, err);
}

bool toolchain_parts_unpack(const CompilerInfo *info, Arena *arena, Worker *worker, Error *err) {
    if (!unpack_libraries(info, arena, worker, err) || !unpack_hiprtc_header(info, arena, worker, err))
        return false;
    Parts parts = list_parts(info, arena);
    Digest content;
    bool ok = hash_parts(&content, &parts, err) && write_seal(seal_path(info, arena), &parts, &content, err);
    strlist_free(&parts.paths);
    return ok;
}

bool toolchain_parts_are_unpacked(const CompilerInfo *info, Arena *arena) {
    Parts parts = list_parts(info, arena);
    Buffer storage = {0};
    Bytes seal[SEAL_PART_COUNT];
    bool whole = sealed_read(seal, SEAL_PART_COUNT, &storage, seal_path(info, arena));
    if (whole && !bytes_equal(seal[SEAL_STAMP], bytes_of_text(parts.stamp.hex))) {
        Digest content;
        Error ignored;
        whole = hash_parts(&content, &parts, &ignored) &&
                bytes_equal(seal[SEAL_CONTENT], bytes_of_text(content.hex));
        if (whole)
            (void)write_seal(seal_path(info, arena), &parts, &content, &ignored);
    }
    buffer_free(&storage);
    strlist_free(&parts.paths);
    return whole && (file_exists(built_in_header(info, arena)) || !toolchain_parts_hiprtc(info, arena));
}

static const char *folder_above(Arena *arena, const char *path, int levels) {
    for (; path && levels > 0; levels--)
        path = path_folder(arena, path);
    return path;
}

void toolchain_parts_locate(CompilerInfo *info, Arena *arena) {
    const char *library = path_join(arena, info->prepared, "bitcode/ocml.bc");
    if (!file_exists(library))
        library = toolchain_find_file(arena, &info->toolchain, library_patterns);
    info->library_folder = folder_above(arena, library, 1);

    const char *resource_patterns[] = {
        arena_printf(arena, CLANG_FOLDERS "/include/opencl-c-base.h", info->llvm_major, info->llvm_major),
        NULL};
    info->resource_folder =
        folder_above(arena, toolchain_find_file(arena, &info->toolchain, resource_patterns), 2);

    const char *header = toolchain_find_file(arena, &info->toolchain, hip_patterns);
    info->hip_headers = header ? HIP_HEADERS_INSTALLED : HIP_HEADERS_NONE;
    if (!header && file_exists(built_in_header(info, arena))) {
        header = built_in_header(info, arena);
        info->hip_headers = HIP_HEADERS_BUILT_IN;
    }
    info->hip_folder = folder_above(arena, header, 2);
}

// A name without a version is trusted only beside the toolchain's own LLVM.
const char *toolchain_parts_translator(Arena *arena, const CompilerInfo *info) {
    const char *patterns[] = {
        "{lib/llvm,llvm,lib64/rocm/llvm}/bin/{amd-llvm-spirv,llvm-spirv}",
        arena_printf(arena, "bin/llvm-spirv-%u", info->llvm_major),
        arena_printf(arena, "{lib/llvm-%u,lib64/llvm%u}/bin/llvm-spirv", info->llvm_major, info->llvm_major),
        "bin/amd-llvm-spirv", NULL};
    return toolchain_find_file(arena, &info->toolchain, patterns);
}

const char *toolchain_parts_translator_library(Arena *arena, const CompilerInfo *info) {
    const char *patterns[] = {
        arena_printf(arena,
                     "{lib/llvm/lib,llvm/lib,lib,lib64,lib/*-linux-gnu}/libLLVMSPIRV{AMD,}Lib.so.%u{,.*}",
                     info->llvm_major),
        NULL};
    return toolchain_find_file(arena, &info->toolchain, patterns);
}

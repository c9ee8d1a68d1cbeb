#include "format/container/file_kind.h"

#include "base/text.h"
#include "format/container/archive.h"
#include "format/container/bundle_compressed.h"
#include "format/container/bundle_read.h"
#include "format/container/offload_binary.h"
#include "format/object/elf_file.h"

enum { TEXT_SAMPLE_SIZE = 1 << 16 };

typedef struct {
    const char *mark; // a magic, a section's name or a word, as its table says
    const char *name;
    const char *advice; // may be NULL
} FileKind;

static const char for_nvidia[] = "that is code for NVIDIA GPUs, which cuobjdump reads";
static const char unpack[] = "unpack it first";
static const char compile[] = "compile it first: hsacc -mcpu=TARGET FILE";
static const char only_host[] = "it has no device entry; build it again with a target";
static const char kpack[] = "take the code objects out of the .kpack archive with ROCm's kpack tools";

static const FileKind by_magic[] = {
    {BUNDLE_MAGIC, "an offload bundle", only_host},
    {COMPRESSED_BUNDLE_MAGIC, "a compressed offload bundle", only_host},
    {OFFLOAD_BINARY_MAGIC, "an LLVM offload binary", only_host},
    {ARCHIVE_MAGIC "debian-binary", "a Debian package", unpack},
    {ARCHIVE_MAGIC, "an archive", NULL},
    {"!<thin>\n", "a thin archive",
     "it holds only the paths of its members; name those files instead ('ar t' lists them)"},
    {"\x50\xed\x55\xba", "a CUDA fat binary", for_nvidia},
    {"KPAK", "a ROCm kpack archive", kpack},
    {"BC\xc0\xde", "an LLVM bitcode file",
     "it is for another target; if it is host code from -flto, link it first"},
    {ELFMAG, "a 32-bit or big-endian ELF file", NULL},
    {"MZ", "a Windows program or library",
     "hsacc reads ELF host files; copy its .hip_fat section to a file with llvm-objcopy"},
    {"\xcf\xfa\xed\xfe", "a Mach-O file", NULL},
    {"\x1f\x8b", "a gzip file", unpack},
    {"\x28\xb5\x2f\xfd", "a zstd file", unpack},
    {"\xfd\x37zXZ", "an xz file", unpack},
    {"PK\x03\x04", "a zip file", unpack},
    {"\x93NUMPY", "a NumPy array", NULL},
    {"version https://git-lfs", "a Git LFS pointer", "'git lfs pull' fetches the real file"},
};

static const FileKind by_section[] = {
    {".rocm_kpack_ref", "a host file that refers to a ROCm kpack archive,", kpack},
    {".nv_fatbin", "a host file that holds a CUDA fat binary,", for_nvidia},
    {"__nv_relfatbin", "a host file that holds a CUDA fat binary,", for_nvidia},
    {".hip_fatbin", "a HIP host file",
     "its .hip_fatbin section has no device entry, as in a file of debug information only"},
};

static const FileKind by_word[] = {
    {BUNDLE_MAGIC "__START__", "an offload bundle of source text",
     "'clang-offload-bundler -unbundle' splits it"},
    {".amdgcn_target", "AMD GPU assembly text", compile},
    {".target sm_", "PTX text", for_nvidia},
    {"target triple = ", "LLVM IR text", compile},
    {"__global__", "HIP or CUDA source text", compile},
    {"__kernel", "OpenCL C source text", compile},
    {"kernel void", "OpenCL C source text", compile},
    {"#include", "source text", compile},
};

bool file_kind_is_bitcode(Bytes bytes) {
    return bytes_start_with(bytes, "BC\xc0\xde") || bytes_start_with(bytes, "\xde\xc0\x17\x0b");
}

bool file_kind_is_spirv(Bytes bytes) {
    return bytes_start_with(bytes, "\x03\x02\x23\x07") || bytes_start_with(bytes, "\x07\x23\x02\x03");
}

bool file_kind_is_elf64(Bytes bytes) {
    // One that is cut short before it tells counts, so that it is reported as damaged.
    return elf_file_has_magic(bytes) && (bytes.size <= EI_DATA || (bytes.data[EI_CLASS] == ELFCLASS64 &&
                                                                   bytes.data[EI_DATA] == ELFDATA2LSB));
}

static FileKind kind_of_open_elf(const ElfFile *file) {
    if (file->header.e_machine == EM_CUDA)
        return (FileKind){.name = "a CUDA cubin", .advice = for_nvidia};
    for (size_t i = 0; i < COUNT_OF(by_section); i++)
        if (elf_file_section_named(file, by_section[i].mark))
            return by_section[i];
    bool is_program = file->header.e_type == ET_EXEC;
    for (size_t i = 0; i < file->segments.count; i++)
        is_program |= file->segments.items[i].header.p_type == PT_INTERP;
    if (is_program)
        return (FileKind){.name = "a host executable",
                          .advice = "its kernels may be in a library that it loads; 'ldd' lists those"};
    if (file->header.e_type == ET_DYN)
        return (FileKind){.name = "a host shared library"};
    return (FileKind){.name = file->header.e_type == ET_REL ? "a host object file" : "an ELF file"};
}

static FileKind kind_of_elf(Bytes bytes) {
    ElfFile file;
    Error ignored;
    if (!elf_file_open(&file, bytes, &ignored))
        return (FileKind){.name = "a damaged ELF file"};
    FileKind kind = kind_of_open_elf(&file);
    elf_file_close(&file);
    return kind;
}

static bool is_text(Bytes bytes) {
    for (size_t i = 0; i < bytes.size; i++)
        if (bytes.data[i] < ' ' && !is_space(bytes.data[i]))
            return false;
    return true;
}

static FileKind kind_of(Bytes file) {
    if (file.size == 0)
        return (FileKind){.name = "an empty file"};
    if (file_kind_is_elf64(file))
        return kind_of_elf(file);
    for (size_t i = 0; i < COUNT_OF(by_magic); i++)
        if (bytes_start_with(file, by_magic[i].mark))
            return by_magic[i];
    Bytes sample = {file.data, file.size < TEXT_SAMPLE_SIZE ? file.size : TEXT_SAMPLE_SIZE};
    if (!is_text(sample))
        return (FileKind){.name = "data of an unknown format"};
    for (size_t i = 0; i < COUNT_OF(by_word); i++)
        if (bytes_contain(sample, by_word[i].mark))
            return by_word[i];
    return (FileKind){.name = "a text file"};
}

bool file_kind_refuse(Bytes file, Error *err) {
    FileKind kind = kind_of(file);
    error_record(err, ERROR_FAILED, 0, "this is %s with no %sGPU code", kind.name,
                 kind.advice == for_nvidia ? "AMD " : "");
    return error_note(err, "%s",
                      kind.advice ? kind.advice
                                  : "hsacc reads code objects, offload bundles and offload binaries, "
                                    "also inside ELF host files and archives");
}

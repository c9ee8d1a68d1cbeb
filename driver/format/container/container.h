// Finding the GPU code in any file, by content: code objects, offload bundles (plain or compressed), LLVM
// offload binaries, and those inside host objects, archives, shared libraries and executables.
#pragma once

#include "format/object/code_object.h"

typedef enum {
    IMAGE_CODE_OBJECT,
    IMAGE_BITCODE,
    IMAGE_SPIRV,
    IMAGE_OTHER, // such as code for another vendor's GPU
} ImageKind;

// One piece of device code. Host entries are not listed.
typedef struct {
    ImageKind kind;
    const char *entry; // its name in the container, exactly as written there; "" for a bare file
    Bytes bytes;
    CodeObject object; // for IMAGE_CODE_OBJECT
    // A code object's own; otherwise from the entry's name. For SPIR-V the name is "amdgcnspirv" or
    // "spirv64", and "" when nothing tells. A processor that is not in the table has the entry's name for it.
    Target target;
    bool mislabelled; // the entry's name gives another target than the code itself
} Image;

typedef enum { GROUP_BARE, GROUP_BUNDLE, GROUP_OFFLOAD_BINARY } GroupKind;

// Alternatives for the same code, of which a device takes one: a bundle, the offload binaries of one
// translation unit, or a bare file. A library has a group for each of its translation units.
typedef struct {
    GroupKind kind;
    size_t index;      // counts the file's groups from 0
    const char *place; // for people: "gemm.o: .hip_fatbin+0x2000"; "" when the group is the whole file
    unsigned compression_version; // 0 for a plain bundle
    const char *compression;      // "zlib", "zstd" or NULL
    const Image *images;
    size_t count;
} ImageGroup;

// The group and its strings last until the visitor returns, and so do the bytes of a compressed one. Other
// bytes point into the file. Returning false ends the walk with the visitor's error.
typedef bool GroupVisitor(void *context, const ImageGroup *group, Error *err);

// Visits the groups in file order, holding one at a time. A file with no GPU code is an error that says
// what it is; damage is an error with the offset and the cause. The caller adds the file's name.
bool container_walk(Bytes file, GroupVisitor *visit, void *context, Error *err);

// Whether a file is of a kind that holds device code inside it: a bundle, an offload binary, an archive or an
// ELF file for the host.
bool container_is_wrapper(Bytes file);

// "code object", "bitcode", "SPIR-V" or "other".
const char *image_kind_name(ImageKind kind);

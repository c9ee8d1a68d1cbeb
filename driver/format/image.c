#include "format/image.h"

#include "base/text.h"
#include "format/entry_id.h"
#include "format/file_kind.h"

#include <stdio.h>

enum {
    SPIRV_GENERATOR_VERSION_AT = 8,
    SPIRV_HEADER_SIZE = 20,
    SPIRV_AMDGCN_GENERATOR_VERSION = 0xffff,
    SPIRV_OP_MEMORY_MODEL = 14,
    SPIRV_PHYSICAL64 = 2,
};

const char *image_kind_name(ImageKind kind) {
    static const char *const names[] = {[IMAGE_CODE_OBJECT] = "code object",
                                        [IMAGE_BITCODE] = "bitcode",
                                        [IMAGE_SPIRV] = "SPIR-V",
                                        [IMAGE_OTHER] = "other"};
    return names[kind];
}

static const char *spirv_target_name(Bytes module) {
    if (module.size < SPIRV_HEADER_SIZE)
        return "";
    if (load_u16(module.data + SPIRV_GENERATOR_VERSION_AT) == SPIRV_AMDGCN_GENERATOR_VERSION)
        return "amdgcnspirv";
    // An instruction's first word holds its opcode and its length in words.
    Bytes words;
    for (size_t at = SPIRV_HEADER_SIZE, length = 1; length > 0 && bytes_slice(&words, module, at, 8);
         at += length * 4) {
        if (load_u16(words.data) == SPIRV_OP_MEMORY_MODEL)
            return load_u32(words.data + 4) == SPIRV_PHYSICAL64 ? "spirv64" : "";
        length = load_u16(words.data + 2);
    }
    return "";
}

// v2 and v3 cannot say "any", so there a name that leaves a feature out contradicts nothing.
static bool feature_agrees(FeatureSetting named, FeatureSetting own, unsigned version) {
    return named == own || (named == FEATURE_ANY && version < 4);
}

static bool read_code_object(Image *image, Error *err) {
    if (!code_object_read(&image->object, image->bytes, err))
        return false;
    Target named = image->target, *own = &image->target;
    *own = image->object.target;
    if (!*named.name)
        return true;
    // The ELF header has only a number for a processor that is newer than the table.
    if (!own->processor && !named.processor && text_starts_with(named.name, "gfx"))
        memcpy(own->name, named.name, sizeof own->name);
    image->mislabelled = !text_equal(named.name, own->name) ||
                         !feature_agrees(named.sramecc, own->sramecc, image->object.version) ||
                         !feature_agrees(named.xnack, own->xnack, image->object.version);
    return true;
}

bool image_read(Image *image, const char *entry, Bytes content, Error *err) {
    *image = (Image){.kind = IMAGE_OTHER, .entry = entry, .bytes = content, .target = entry_id_target(entry)};
    if (code_object_has_magic(content)) {
        image->kind = IMAGE_CODE_OBJECT;
        return read_code_object(image, err);
    }
    if (file_kind_is_bitcode(content))
        image->kind = IMAGE_BITCODE;
    if (file_kind_is_spirv(content)) {
        image->kind = IMAGE_SPIRV;
        if (!strstr(image->target.name, "spirv")) {
            image->target = (Target){0};
            snprintf(image->target.name, sizeof image->target.name, "%s", spirv_target_name(content));
        }
    }
    return true;
}

// Bitcode has its triple and its symbols as plain text in its string table. A host module can mention the
// triple too, in the device code that it carries.
static bool is_device_bitcode(Bytes bytes) {
    return file_kind_is_bitcode(bytes) &&
           (bytes_contain(bytes, "amdgcn-amd-") || bytes_contain(bytes, "spirv64-amd-")) &&
           !bytes_contain(bytes, "__hip_fatbin") && !bytes_contain(bytes, "llvm.embedded.object");
}

bool image_is_bare(Bytes bytes) {
    return code_object_has_magic(bytes) || file_kind_is_spirv(bytes) || is_device_bitcode(bytes);
}

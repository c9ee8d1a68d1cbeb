#include "format/container/image.h"

#include "base/text.h"
#include "format/container/file_kind.h"
#include "format/spirv/spirv.h"
#include "format/target/entry_id.h"
#include "format/target/triple.h"

#include <stdio.h>

const char *image_kind_name(ImageKind kind) {
    static const char *const names[] = {[IMAGE_CODE_OBJECT] = "code object",
                                        [IMAGE_BITCODE] = "bitcode",
                                        [IMAGE_SPIRV] = "SPIR-V",
                                        [IMAGE_OTHER] = "other"};
    return names[kind];
}

// A module that is damaged, or is no kernel, has no target. Whoever uses it reports why.
static Target spirv_target(Bytes content) {
    Target target = {0};
    SpirvModule module;
    Error ignored;
    if (spirv_read(&module, content, &ignored))
        snprintf(target.name, sizeof target.name, "%s", spirv_target_name(&module));
    spirv_free(&module);
    return target;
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
        Target own = spirv_target(content);
        image->mislabelled = *own.name && *image->target.name && !text_equal(own.name, image->target.name);
        if (*own.name || !strstr(image->target.name, "spirv"))
            image->target = own;
    }
    return true;
}

// Bitcode has its triple and its symbols as plain text in its string table. A host module can mention the
// triple too, in the device code that it carries.
static bool is_device_bitcode(Bytes bytes) {
    Triple triple;
    return file_kind_is_bitcode(bytes) &&
           (triple_find(&triple, bytes) || bytes_contain(bytes, "spirv64-amd-")) &&
           !bytes_contain(bytes, "__hip_fatbin") && !bytes_contain(bytes, "llvm.embedded.object");
}

bool image_is_bare(Bytes bytes) {
    return code_object_has_magic(bytes) || file_kind_is_spirv(bytes) || is_device_bitcode(bytes);
}

#include "format/container/bundle_write.h"

#include "base/text.h"
#include "format/container/file_kind.h"
#include "format/object/code_object.h"
#include "format/spirv/spirv.h"

#include <nettle/md5.h>
#include <zstd.h>

static const char bundle_magic[] = "__CLANG_OFFLOAD_BUNDLE__";
// clang 22's spelling, which older bundlers read too. It is the same on every host, as the output must be.
static const char host_id[] = "host-x86_64-unknown-linux-gnu-";

enum {
    PAYLOAD_ALIGNMENT = 4096,
    LONGEST_TABLE = 4096, // HIP shows comgr no more than this of a bundle in memory
    ENTRY_FIELDS_SIZE = 3 * sizeof(uint64_t),
};

enum {
    COMPRESSED_HEADER_SIZE = 24,
    COMPRESSED_HASH_SIZE = 8,
    METHOD_ZSTD = 1,
    COMPRESSION_LEVEL = 3,
};

static bool check_pair(const Target *a, const Target *b, Error *err) {
    if (!text_equal(a->name, b->name))
        return true;
    if (target_equal(a, b))
        return error_usage(err, "a bundle cannot hold %s twice", target_id(a).text);
    bool xnack_differs = (a->xnack == FEATURE_ANY) != (b->xnack == FEATURE_ANY);
    bool sramecc_differs = (a->sramecc == FEATURE_ANY) != (b->sramecc == FEATURE_ANY);
    if (!xnack_differs && !sramecc_differs)
        return true;
    const char *feature = xnack_differs ? "xnack" : "sramecc";
    error_record(err, ERROR_USAGE, 0, "%s and %s cannot share a bundle: only one of them names %s",
                 target_id(a).text, target_id(b).text, feature);
    return error_note(err, "give every %s target %s+ or %s-, or leave %s out of all of them", a->name,
                      feature, feature, feature);
}

bool bundle_check_targets(const Target *targets, size_t count, Error *err) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            if (!check_pair(&targets[j], &targets[i], err))
                return false;
    return true;
}

// The module itself decides, because HIP tries to compile whatever is labelled amdgcnspirv. Both spellings
// are clang's.
static bool add_spirv_id(StrList *ids, Bytes content, Error *err) {
    SpirvModule module;
    if (!spirv_read(&module, content, err))
        return false;
    strlist_add(ids, module.flavour == SPIRV_AMDGCN ? "hip-spirv64-amd-amdhsa--amdgcnspirv"
                                                    : "hip-spirv64----generic");
    spirv_free(&module);
    return true;
}

static bool add_entry_id(StrList *ids, const BundleInput *input, Error *err) {
    if (file_kind_is_spirv(input->content))
        return add_spirv_id(ids, input->content, err);
    TargetText id = target_id(&input->target);
    CodeObject object = {0};
    if (code_object_has_magic(input->content) && !code_object_read(&object, input->content, err))
        return error_context(err, "cannot bundle the code for %s", id.text);
    strlist_addf(ids, "%s-amdgcn-amd-amdhsa--%s", object.version >= 4 ? "hipv4" : "hip", id.text);
    return true;
}

// The host's ID comes first.
static bool list_entry_ids(StrList *ids, const BundleInput *inputs, size_t count, Error *err) {
    strlist_add(ids, host_id);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++)
            if (!check_pair(&inputs[j].target, &inputs[i].target, err))
                return false;
        if (!add_entry_id(ids, &inputs[i], err))
            return false;
    }
    return strlist_check(ids, err);
}

static bool check_table_size(const StrList *ids, Error *err) {
    size_t size = strlen(bundle_magic) + sizeof(uint64_t);
    for (size_t i = 0; i < ids->count; i++)
        size += ENTRY_FIELDS_SIZE + strlen(ids->items[i]);
    if (size <= LONGEST_TABLE)
        return true;
    error_record(err, ERROR_USAGE, 0,
                 "a bundle of %zu targets needs a table of %zu bytes, and HIP reads only the first %d",
                 ids->count - 1, size, LONGEST_TABLE);
    return error_note(err,
                      "split the targets over several bundles, or use generic targets such as gfx11-generic");
}

static void add_table(Buffer *out, const StrList *ids, const BundleInput *inputs) {
    buffer_add_text(out, bundle_magic);
    buffer_add_u64(out, ids->count);
    uint64_t offset = align_up(LONGEST_TABLE, PAYLOAD_ALIGNMENT);
    for (size_t i = 0; i < ids->count; i++) {
        size_t size = i == 0 ? 0 : inputs[i - 1].content.size;
        buffer_add_u64(out, offset);
        buffer_add_u64(out, size);
        buffer_add_u64(out, strlen(ids->items[i]));
        buffer_add_text(out, ids->items[i]);
        offset = align_up(offset + size, PAYLOAD_ALIGNMENT);
    }
}

static void pad(Buffer *out, size_t bundle_start) {
    size_t size = out->size - bundle_start;
    buffer_add_zeros(out, align_up(size, PAYLOAD_ALIGNMENT) - size);
}

bool bundle_write(Buffer *out, const BundleInput *inputs, size_t count, Error *err) {
    if (count == 0)
        return error_usage(err, "a bundle needs at least one target");
    StrList ids = {0};
    bool ok = list_entry_ids(&ids, inputs, count, err) && check_table_size(&ids, err);
    if (ok) {
        size_t start = out->size;
        add_table(out, &ids, inputs);
        for (size_t i = 0; i < count; i++) {
            pad(out, start);
            buffer_add_bytes(out, inputs[i].content);
        }
    }
    strlist_free(&ids);
    return ok && buffer_check(out, err);
}

static bool compress_zstd(Buffer *out, Bytes plain, Error *err) {
    size_t capacity = ZSTD_compressBound(plain.size);
    uint8_t *room = buffer_extend(out, capacity);
    ZSTD_CCtx *context = room ? ZSTD_createCCtx() : NULL;
    if (!context)
        return error_no_memory(err);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    // The code for two targets is much alike, but lies a whole code object apart.
    ZSTD_CCtx_setParameter(context, ZSTD_c_enableLongDistanceMatching, 1);
    size_t size = ZSTD_compress2(context, room, capacity, plain.data, plain.size);
    ZSTD_freeCCtx(context);
    if (ZSTD_isError(size))
        return error_set(err, "cannot compress the bundle: %s", ZSTD_getErrorName(size));
    buffer_truncate(out, size);
    return true;
}

static void add_compressed_header(Buffer *out, Bytes plain, size_t stream_size) {
    struct md5_ctx md5;
    uint8_t digest[MD5_DIGEST_SIZE];
    md5_init(&md5);
    md5_update(&md5, plain.size, plain.data);
    md5_digest(&md5, sizeof digest, digest);

    buffer_add_text(out, "CCOB");
    buffer_add_u16(out, BUNDLE_COMPRESSED_VERSION);
    buffer_add_u16(out, METHOD_ZSTD);
    buffer_add_u32(out, (uint32_t)(COMPRESSED_HEADER_SIZE + stream_size));
    buffer_add_u32(out, (uint32_t)plain.size);
    buffer_add(out, digest, COMPRESSED_HASH_SIZE);
}

bool bundle_compress(Buffer *out, Bytes bundle, Error *err) {
    if (!bytes_start_with(bundle, bundle_magic))
        return error_set(err, "only a plain offload bundle can be compressed");
    if (ZSTD_compressBound(bundle.size) > UINT32_MAX - COMPRESSED_HEADER_SIZE) {
        error_record(err, ERROR_FAILED, 0,
                     "a bundle of %zu bytes is too large for the compressed format's 32-bit sizes",
                     bundle.size);
        return error_note(err, "leave it uncompressed, or split the targets over several bundles");
    }
    Buffer stream = {0};
    bool ok = compress_zstd(&stream, bundle, err);
    if (ok) {
        add_compressed_header(out, bundle, stream.size);
        buffer_add_bytes(out, buffer_bytes(&stream));
    }
    buffer_free(&stream);
    return ok && buffer_check(out, err);
}

bool bundle_pack(Buffer *out, const BundleInput *inputs, size_t count, bool compress, Error *err) {
    Buffer plain = {0};
    bool ok = bundle_write(compress ? &plain : out, inputs, count, err) &&
              (!compress || bundle_compress(out, buffer_bytes(&plain), err));
    buffer_free(&plain);
    return ok;
}

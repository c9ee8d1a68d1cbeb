#include "inspect/bundle_files.h"

#include "base/arena.h"
#include "format/container/bundle_write.h"
#include "format/spirv/spirv.h"
#include "inspect/input_files.h"

typedef struct {
    VECTOR(BundleInput) inputs;
    StrList origins; // for each input, its file and its place there
    const char *file;
    Arena arena;
} Collection;

static bool check_image(const Image *image, const char *origin, Error *err) {
    if (image->kind == IMAGE_SPIRV)
        return spirv_check_bytes(image->bytes, err) || error_context(err, "%s", origin);
    if (image->kind == IMAGE_OTHER)
        return error_set(err, "%s holds code that is not for an AMD GPU", origin) ||
               error_note(err,
                          "'hsacc extract' takes a file apart; bundle the pieces that are for a processor");
    Target parsed;
    if (target_parse(&parsed, image->target.name, err))
        return true;
    if (image->kind == IMAGE_BITCODE)
        return error_set(err, "%s holds bitcode that is not labelled with a processor", origin) ||
               error_note(err, "compile it first: hsacc -mcpu=TARGET FILE");
    return error_set(err, "%s is for a processor that hsacc cannot name (%s)", origin, image->target.name) ||
           error_note(err, "clang-offload-bundler takes the name on its command line");
}

static bool check_company(const Collection *collection, const Target *target, const char *origin,
                          Error *err) {
    for (size_t i = 0; i < collection->inputs.count; i++) {
        const Target pair[] = {collection->inputs.items[i].target, *target};
        if (bundle_check_targets(pair, COUNT_OF(pair), err))
            continue;
        if (target_equal(&pair[0], &pair[1]))
            error_record_note(err,
                              "a device takes one entry; to join kernels, link them: hsacc -mcpu=%s "
                              "SOURCE... -o FILE",
                              target_id(target).text);
        return error_context(err, "%s and %s", collection->origins.items[i], origin);
    }
    return true;
}

// The bytes are copied, since those of a compressed bundle do not outlast the visit.
static bool add_image(Collection *collection, const Image *image, const char *origin, Error *err) {
    uint8_t *copy = arena_alloc(&collection->arena, image->bytes.size, 1);
    if (!copy || !VECTOR_PUSH(&collection->inputs, (BundleInput){image->target, {copy, image->bytes.size}}))
        return error_no_memory(err);
    memcpy(copy, image->bytes.data, image->bytes.size);
    strlist_add(&collection->origins, origin);
    return strlist_check(&collection->origins, err);
}

static bool add_group(void *context, const ImageGroup *group, Error *err) {
    Collection *collection = context;
    const char *origin = *group->place
                             ? arena_printf(&collection->arena, "'%s' (%s)", collection->file, group->place)
                             : arena_printf(&collection->arena, "'%s'", collection->file);
    bool ok = arena_check(&collection->arena, err);
    for (size_t i = 0; ok && i < group->count; i++) {
        const Image *image = &group->images[i];
        ok = check_image(image, origin, err) && check_company(collection, &image->target, origin, err) &&
             add_image(collection, image, origin, err);
    }
    return ok;
}

bool bundle_files(Buffer *out, const StrList *files, bool compress, Error *err) {
    Collection collection = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++) {
        collection.file = files->items[i];
        ok = input_walk(collection.file, add_group, &collection, err);
    }
    Buffer plain = {0};
    ok = ok && bundle_write(compress ? &plain : out, collection.inputs.items, collection.inputs.count, err) &&
         (!compress || bundle_compress(out, buffer_bytes(&plain), err));
    buffer_free(&plain);
    VECTOR_FREE(&collection.inputs);
    strlist_free(&collection.origins);
    arena_free(&collection.arena);
    return ok;
}

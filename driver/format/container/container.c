#include "format/container/container.h"

#include "format/container/archive.h"
#include "format/container/container_limits.h"
#include "format/container/container_walk.h"
#include "format/container/file_kind.h"
#include "format/container/image.h"
#include "format/target/entry_id.h"

typedef VECTOR(Image) ImageList;

size_t walk_enter(Walk *walk, Bytes name) {
    size_t outside = walk->place.size;
    if (outside > 0)
        buffer_add_text(&walk->place, ": ");
    // Names come from the file, and the place goes to a terminal.
    for (size_t i = 0; i < name.size && i < LIMIT_ENTRY_NAME; i++)
        buffer_add_char(&walk->place, name.data[i] < ' ' || name.data[i] == 0x7f ? '?' : (char)name.data[i]);
    return outside;
}

static bool list_images(ImageList *images, Walk *walk, const ContainerEntry *entries, size_t count,
                        Error *err) {
    for (size_t i = 0; i < count; i++) {
        if (entry_id_is_host(entries[i].name) || walk_is_offload_container(entries[i].content))
            continue;
        Image image;
        if (!image_read(&image, entries[i].name, entries[i].content, err)) {
            if (*entries[i].name)
                walk_enter(walk, bytes_of_text(entries[i].name));
            return false;
        }
        if (!VECTOR_PUSH(images, image))
            return error_no_memory(err);
    }
    return true;
}

static bool visit_group(Walk *walk, GroupKind kind, const ImageList *images, Error *err) {
    ImageGroup group = {
        .kind = kind,
        .index = walk->group_count++,
        .place = buffer_text(&walk->place),
        .compression_version = walk->compression_version,
        .compression = walk->compression,
        .images = images->items,
        .count = images->count,
    };
    walk->visitor_failed = !buffer_check(&walk->place, err) || !walk->visit(walk->context, &group, err);
    return !walk->visitor_failed;
}

static bool walk_inner_containers(Walk *walk, const ContainerEntry *entries, size_t count, Error *err) {
    const uint8_t *walked_to = NULL;
    for (size_t i = 0; i < count; i++) {
        Bytes content = entries[i].content;
        if (!walk_is_offload_container(content))
            continue;
        size_t outside = walk_enter(walk, bytes_of_text(entries[i].name));
        // Entries that share their bytes would multiply the work at every level.
        if (walked_to && content.data < walked_to)
            return error_set(err, "this inner container starts before the end of the previous one");
        walked_to = content.data + content.size;
        if (!walk_file(walk, content, err))
            return false;
        buffer_truncate(&walk->place, outside);
    }
    return true;
}

bool walk_entries(Walk *walk, GroupKind kind, const ContainerEntry *entries, size_t count, Error *err) {
    ImageList images = {0};
    bool ok = list_images(&images, walk, entries, count, err) &&
              (images.count == 0 || visit_group(walk, kind, &images, err));
    VECTOR_FREE(&images);
    return ok && walk_inner_containers(walk, entries, count, err);
}

static bool walk_archive(Walk *walk, Bytes bytes, Error *err) {
    for (Archive archive = {.bytes = bytes}; archive_has_more(&archive);) {
        ArchiveMember member;
        if (!archive_next(&member, &archive, err))
            return false;
        size_t outside = walk_enter(walk, member.name);
        if (!walk_file(walk, member.content, err))
            return false;
        buffer_truncate(&walk->place, outside);
    }
    return true;
}

static bool walk_by_content(Walk *walk, Bytes bytes, Error *err) {
    if (walk_is_offload_container(bytes))
        return walk_sequence(walk, bytes, err);
    if (image_is_bare(bytes))
        return walk_entries(walk, GROUP_BARE, &(ContainerEntry){"", bytes}, 1, err);
    if (file_kind_is_elf64(bytes))
        return walk_host(walk, bytes, err);
    return !bytes_start_with(bytes, ARCHIVE_MAGIC) || walk_archive(walk, bytes, err);
}

bool walk_file(Walk *walk, Bytes bytes, Error *err) {
    if (walk->depth == LIMIT_NESTING)
        return error_set(err, "containers are nested deeper than the limit of %d", LIMIT_NESTING);
    walk->depth++;
    bool ok = walk_by_content(walk, bytes, err);
    walk->depth--;
    return ok;
}

bool container_is_wrapper(Bytes file) {
    return walk_is_offload_container(file) || bytes_start_with(file, ARCHIVE_MAGIC) ||
           (file_kind_is_elf64(file) && !code_object_has_magic(file));
}

bool container_walk(Bytes file, GroupVisitor *visit, void *context, Error *err) {
    Walk walk = {.visit = visit, .context = context};
    bool ok = walk_file(&walk, file, err);
    if (!ok && !walk.visitor_failed && walk.place.size > 0)
        error_record_context(err, "%.1024s", buffer_text(&walk.place));
    buffer_free(&walk.place);
    return ok && (walk.group_count > 0 || file_kind_refuse(file, err));
}

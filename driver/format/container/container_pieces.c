// Walking the containers that may stand in a row. Each is stepped over by its computed size, since a magic
// can also occur inside a payload.
#include "base/text.h"
#include "format/container/bundle_compressed.h"
#include "format/container/bundle_read.h"
#include "format/container/container_limits.h"
#include "format/container/container_walk.h"
#include "format/container/offload_binary.h"
#include "format/object/elf_file.h"

static size_t skip_padding(Bytes area, size_t at) {
    while (at < area.size && area.data[at] == 0)
        at++;
    return at;
}

static Bytes rest_of(Bytes area, size_t at) {
    return (Bytes){area.data + at, area.size - at};
}

static bool walk_bundle(Walk *walk, size_t *size, Bytes bytes, Error *err) {
    ContainerEntries entries = {0};
    bool ok = bundle_read(&entries, size, bytes, err) &&
              walk_entries(walk, GROUP_BUNDLE, entries.list.items, entries.list.count, err);
    container_entries_free(&entries);
    return ok;
}

static bool walk_decompressed(Walk *walk, const CompressedBundle *bundle, Error *err) {
    const Walk outer = *walk;
    walk->held += bundle->plain.size;
    walk->compression = bundle->method;
    walk->compression_version = bundle->version;
    bool ok = walk_file(walk, buffer_bytes(&bundle->plain), err);
    walk->held = outer.held;
    walk->compression = outer.compression;
    walk->compression_version = outer.compression_version;
    return ok || (!walk->visitor_failed && error_context(err, "after decompression"));
}

static bool walk_compressed(Walk *walk, size_t *size, Bytes bytes, Error *err) {
    CompressedBundle bundle;
    bool ok = bundle_decompress(&bundle, bytes, walk->held, err) && walk_decompressed(walk, &bundle, err);
    *size = bundle.size;
    buffer_free(&bundle.plain);
    return ok;
}

static bool repeats_earlier_entry(const ContainerEntries *entries, size_t earlier) {
    for (size_t i = 0; i < earlier && earlier < entries->list.count; i++)
        if (text_equal(entries->list.items[i].name, entries->list.items[earlier].name))
            return true;
    return false;
}

// Nothing marks where one translation unit's binaries end, so a repeated target starts the next group. So
// does a damaged binary, which is then reported with its own place.
static void add_siblings(ContainerEntries *entries, size_t *size, Bytes bytes) {
    while (entries->list.count < LIMIT_ENTRY_COUNT) {
        size_t at = skip_padding(bytes, *size), earlier = entries->list.count, next_size;
        Error ignored;
        if (!bytes_start_with(rest_of(bytes, at), OFFLOAD_BINARY_MAGIC) ||
            !offload_binary_read(entries, &next_size, rest_of(bytes, at), &ignored) ||
            repeats_earlier_entry(entries, earlier)) {
            entries->list.count = earlier;
            return;
        }
        *size = at + next_size;
    }
}

static bool walk_offload_binaries(Walk *walk, size_t *size, Bytes bytes, Error *err) {
    ContainerEntries entries = {0};
    bool ok = offload_binary_read(&entries, size, bytes, err);
    if (ok) {
        add_siblings(&entries, size, bytes);
        ok = walk_entries(walk, GROUP_OFFLOAD_BINARY, entries.list.items, entries.list.count, err);
    }
    container_entries_free(&entries);
    return ok;
}

static void extend(size_t *size, uint64_t offset, uint64_t length) {
    if (length > 0 && offset + length > *size)
        *size = offset + length;
}

static bool walk_code_object(Walk *walk, size_t *size, Bytes bytes, Error *err) {
    if (!code_object_has_magic(bytes))
        return error_set(err, "this ELF file is not for an AMD GPU");
    ElfFile file;
    if (!elf_file_open(&file, bytes, err))
        return false;
    *size = sizeof file.header;
    extend(size, file.header.e_shoff, file.sections.count * sizeof(Elf64_Shdr));
    extend(size, file.header.e_phoff, file.segments.count * sizeof(Elf64_Phdr));
    for (size_t i = 0; i < file.sections.count; i++)
        extend(size, file.sections.items[i].header.sh_offset, file.sections.items[i].content.size);
    for (size_t i = 0; i < file.segments.count; i++)
        extend(size, file.segments.items[i].header.p_offset, file.segments.items[i].content.size);
    elf_file_close(&file);
    ContainerEntry entry = {.name = ""};
    if (*size == sizeof file.header || !bytes_slice(&entry.content, bytes, 0, *size))
        return container_damaged(err, "code object", 0, "it has no usable sections or segments");
    return walk_entries(walk, GROUP_BARE, &entry, 1, err);
}

const Piece walk_pieces[PIECE_COUNT] = {
    {BUNDLE_MAGIC, walk_bundle},
    {COMPRESSED_BUNDLE_MAGIC, walk_compressed},
    {OFFLOAD_BINARY_MAGIC, walk_offload_binaries},
    {ELFMAG, walk_code_object},
};

static const Piece *piece_of(Bytes bytes) {
    for (size_t i = 0; i < PIECE_COUNT; i++)
        if (bytes_start_with(bytes, walk_pieces[i].magic))
            return &walk_pieces[i];
    return NULL;
}

bool walk_is_offload_container(Bytes bytes) {
    return piece_of(bytes) && !elf_file_has_magic(bytes);
}

bool walk_piece(Walk *walk, size_t *size, const Piece *piece, Bytes area, size_t offset, Error *err) {
    size_t outside = walk->place.size;
    if (offset > 0)
        buffer_printf(&walk->place, "%s0x%zx", outside > 0 ? "+" : "offset ", offset);
    if (!piece->walk(walk, size, rest_of(area, offset), err))
        return false;
    buffer_truncate(&walk->place, outside);
    return true;
}

bool walk_sequence(Walk *walk, Bytes area, Error *err) {
    for (size_t at = skip_padding(area, 0), size; at < area.size; at = skip_padding(area, at + size)) {
        const Piece *piece = piece_of(rest_of(area, at));
        if (!piece)
            return container_damaged(err, "fat binary", at, "these bytes are neither a bundle nor padding");
        if (!walk_piece(walk, &size, piece, area, at, err))
            return false;
    }
    return true;
}

// Makes containers for the tests of container_walk, and describes what it finds in them.
#pragma once

#include "llvm_tools.h"

#include "format/container/container.h"

#include <zlib.h>
#include <zstd.h>

#define GFX906_ID "hipv4-amdgcn-amd-amdhsa--gfx906:xnack+"
#define GFX1030_ID "hipv4-amdgcn-amd-amdhsa--gfx1030"
#define BOTH "gfx906:xnack+ gfx1030"
#define RUN(...) run_tool(arena_printf(&scratch_arena, __VA_ARGS__))

enum { ZLIB, ZSTD };

static Error err;
static Bytes gfx906, gfx1030; // code objects, also in files of these names

// Lasts until scratch_leave.
static inline Bytes keep(Buffer *buffer) {
    Bytes copy = {(const uint8_t *)arena_text_n(&scratch_arena, buffer_text(buffer), buffer->size),
                  buffer->size};
    buffer_free(buffer);
    return copy;
}

static inline void save(const char *path, Bytes content) {
    assert_true(file_write(path, content, &err));
}

static inline Bytes joined(Bytes first, size_t padding, Bytes second) {
    Buffer out = {0};
    buffer_add_bytes(&out, first);
    buffer_add_zeros(&out, padding);
    buffer_add_bytes(&out, second);
    return keep(&out);
}

static inline Bytes patched(Bytes original, size_t at, uint64_t value, size_t width) {
    Buffer out = {0};
    buffer_add_bytes(&out, original);
    memcpy(out.data + at, &value, width);
    return keep(&out);
}

static inline Bytes bundle_of(const char *id, Bytes content) {
    Buffer out = {0};
    buffer_add_text(&out, "__CLANG_OFFLOAD_BUNDLE__");
    buffer_add_u64(&out, 1);
    buffer_add_u64(&out, 56 + strlen(id));
    buffer_add_u64(&out, content.size);
    buffer_add_u64(&out, strlen(id));
    buffer_add_text(&out, id);
    buffer_add_bytes(&out, content);
    return keep(&out);
}

// No bundler at hand writes version 1 or zlib. The hash is left out.
static inline Bytes compressed(Bytes plain, uint16_t version, int method) {
    uLongf size = plain.size + 1024;
    uint8_t *stream = arena_alloc(&scratch_arena, size, 1);
    if (method == ZSTD)
        size = ZSTD_compress(stream, size, plain.data, plain.size, 1);
    else
        assert_int_equal(compress(stream, &size, plain.data, plain.size), Z_OK);
    Buffer out = {0};
    buffer_add_text(&out, "CCOB");
    buffer_add_u16(&out, version);
    buffer_add_u16(&out, (uint16_t)method);
    if (version == 3) {
        buffer_add_u64(&out, 32 + size);
        buffer_add_u64(&out, plain.size);
    } else {
        if (version == 2)
            buffer_add_u32(&out, (uint32_t)(24 + size));
        buffer_add_u32(&out, (uint32_t)plain.size);
    }
    buffer_add_u64(&out, 0);
    buffer_add(&out, stream, size);
    return keep(&out);
}

// With a host object as `host`, the bundler writes sections instead of a table.
static inline Bytes bundled_by(int llvm, const char *host, const char *flags) {
    RUN("clang-offload-bundler-%d -type=o %s -output=bundled -input=%s -input=gfx906 -input=gfx1030 "
        "-targets=host-x86_64-unknown-linux-gnu," GFX906_ID "," GFX1030_ID,
        llvm, flags, host);
    return scratch_read("bundled");
}

static inline Bytes packaged_by(int llvm) {
    RUN("clang-offload-packager-%d -o packaged "
        "--image=file=gfx906,triple=amdgcn-amd-amdhsa,arch=gfx906:xnack+,kind=hip "
        "--image=file=gfx1030,triple=amdgcn-amd-amdhsa,arch=gfx1030,kind=hip",
        llvm);
    return scratch_read("packaged");
}

static inline Bytes host_object(const char *path, const char *section, Bytes content) {
    save("content", content);
    scratch_write("host.s",
                  arena_printf(&scratch_arena, ".section %s,\"a\"\n.incbin \"content\"\n", section));
    RUN("as host.s -o %s", path);
    return scratch_read(path);
}

static inline int make_samples(void **state) {
    if (scratch_enter(state) != 0)
        return -1;
    save("gfx906", gfx906 = compile_kernel("gfx906:xnack+", 4));
    compile_kernel("gfx1030", 5);
    run_tool("ld.lld-15 -shared k.o -o gfx1030");
    gfx1030 = scratch_read("gfx1030");
    return 0;
}

// Writes "[place, compression] target target". A target has "(kind)" after it unless it is a code object,
// "!" when it is mislabelled, and "*" when its bytes are not those of a sample.
static inline bool describe_group(void *context, const ImageGroup *group,
                                  Error *unused __attribute__((unused))) {
    Buffer *out = context;
    buffer_printf(out, "%s[%s", group->index > 0 ? " " : "", group->place);
    if (group->compression)
        buffer_printf(out, "%s%s v%u", *group->place ? ", " : "", group->compression,
                      group->compression_version);
    buffer_add_char(out, ']');
    for (size_t i = 0; i < group->count; i++) {
        const Image *image = &group->images[i];
        buffer_printf(out, " %s%s", target_id(&image->target).text, image->mislabelled ? "!" : "");
        if (image->kind != IMAGE_CODE_OBJECT)
            buffer_printf(out, "(%s)", image_kind_name(image->kind));
        else if (!bytes_equal(image->bytes, gfx906) && !bytes_equal(image->bytes, gfx1030))
            buffer_add_char(out, '*');
    }
    return true;
}

static inline const char *found(Bytes file) {
    Buffer out = {0};
    if (!container_walk(file, describe_group, &out, &err))
        fail_msg("%s", err.message);
    return (const char *)keep(&out).data;
}

static inline const char *refusal(Bytes file) {
    Buffer out = {0};
    if (container_walk(file, describe_group, &out, &err))
        fail_msg("found %s", buffer_text(&out));
    buffer_free(&out);
    return err.message;
}

// Offload bundles, plain and compressed.
#include "format/container/bundle_compressed.h"
#include "format/container/bundle_read.h"
#include "format/container/bundle_write.h"
#include "format/target/entry_id.h"
#include "fuzz.h"

static void check_compression(Bytes plain) {
    Buffer packed = {0};
    CompressedBundle again;
    Error err;
    REQUIRE(bundle_compress(&packed, plain, &err));
    REQUIRE(bundle_decompress(&again, buffer_bytes(&packed), 0, &err));
    REQUIRE(again.size == packed.size && bytes_equal(buffer_bytes(&again.plain), plain));
    buffer_free(&again.plain);
    buffer_free(&packed);
}

static void read_plain(Bytes input) {
    ContainerEntries entries = {0};
    size_t size;
    Error err;
    if (bytes_start_with(input, BUNDLE_MAGIC) && ACCEPTED(bundle_read(&entries, &size, input, &err), &err)) {
        REQUIRE(size <= input.size);
        for (size_t i = 0; i < entries.list.count; i++) {
            Bytes content = entries.list.items[i].content;
            REQUIRE(content.size == 0 ||
                    (content.data >= input.data && content.data + content.size <= input.data + size));
            Target target = entry_id_target(entries.list.items[i].name);
            REQUIRE(strlen(target.name) < sizeof target.name);
        }
        check_compression((Bytes){input.data, size});
    }
    container_entries_free(&entries);
}

void fuzz_one(Bytes input) {
    CompressedBundle bundle = {0};
    Error err;
    if (!bytes_start_with(input, COMPRESSED_BUNDLE_MAGIC)) {
        read_plain(input);
    } else if (ACCEPTED(bundle_decompress(&bundle, input, 0, &err), &err)) {
        REQUIRE(bundle.size <= input.size);
        read_plain(buffer_bytes(&bundle.plain));
    }
    buffer_free(&bundle.plain);
}

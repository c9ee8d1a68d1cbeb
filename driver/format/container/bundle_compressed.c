#include "format/container/bundle_compressed.h"

#include "format/container/container_limits.h"

#include <nettle/md5.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { VERSION_AT = 4, METHOD_AT = 6, SIZES_AT = 8, HASH_SIZE = 8 };

// The stated size is not trusted: room starts at what real code shrinks by, and grows only once the stream
// has filled it.
enum { FIRST_ROOM = 1 << 20, LIKELY_RATIO = 32, GROWTH = 4 };

#define damaged(err, offset, ...) container_damaged(err, "compressed bundle", offset, __VA_ARGS__)

// The widths of the two sizes in versions 1, 2 and 3. The hash and the stream follow them.
static const struct { size_t total, plain; } size_widths[] = {{0, 4}, {4, 4}, {8, 8}};

typedef struct {
    size_t read, written;
    bool needs_room;
    const char *problem; // NULL when the stream was read to its end
} Outcome;

typedef Outcome Decompressor(uint8_t *room, size_t capacity, Bytes stream);

static Outcome run_zlib(uint8_t *room, size_t capacity, Bytes stream) {
    uLong read = stream.size, written = capacity;
    int status = uncompress2(room, &written, stream.data, &read);
    return (Outcome){read, written, status == Z_BUF_ERROR, status == Z_OK ? NULL : zError(status)};
}

// By the frame's own header, and by its length: a block of 4 bytes gives at most 128 KiB.
static uint64_t most_in_zstd_frame(Bytes frame) {
    uint64_t stated = ZSTD_getFrameContentSize(frame.data, frame.size); // huge when there is none
    uint64_t possible = frame.size / 4 * ZSTD_BLOCKSIZE_MAX;
    return stated < possible ? stated : possible;
}

// In one call, because streaming would allocate whatever window the frame's header asks for.
static Outcome run_zstd(uint8_t *room, size_t capacity, Bytes stream) {
    size_t read = ZSTD_findFrameCompressedSize(stream.data, stream.size);
    size_t written = ZSTD_isError(read) ? read : ZSTD_decompress(room, capacity, stream.data, read);
    if (!ZSTD_isError(written))
        return (Outcome){.read = read, .written = written};
    // Some damage is reported as a lack of room, however much there is.
    bool needs_room = ZSTD_getErrorCode(written) == ZSTD_error_dstSize_tooSmall &&
                      capacity < most_in_zstd_frame((Bytes){stream.data, read});
    return (Outcome){.needs_room = needs_room, .problem = ZSTD_getErrorName(written)};
}

static const struct {
    const char *name;
    Decompressor *run;
} methods[] = {{"zlib", run_zlib}, {"zstd", run_zstd}};

typedef struct {
    unsigned version, method;
    size_t plain_size_at, hash_at, stream_at;
    uint64_t total_size; // 0 in version 1, which ends where its stream does
    uint64_t plain_size;
    Bytes stream;
} Header;

static uint64_t load_size(const uint8_t *at, size_t width) {
    uint64_t value = 0;
    memcpy(&value, at, width);
    return value;
}

static bool read_header(Header *header, Bytes bytes, Error *err) {
    if (bytes.size < SIZES_AT)
        return damaged(err, bytes.size, "the header is cut short");
    *header =
        (Header){.version = load_u16(bytes.data + VERSION_AT), .method = load_u16(bytes.data + METHOD_AT)};
    if (header->version < 1 || header->version > COUNT_OF(size_widths)) {
        error_record(err, ERROR_FAILED, 0, "the compressed bundle has the unknown version %u at offset 0x%x",
                     header->version, VERSION_AT);
        return error_note(err, "hsacc reads versions 1 to 3; with COMPRESSED_BUNDLE_FORMAT_VERSION=2 in its "
                               "environment, clang writes version 2");
    }
    if (header->method >= COUNT_OF(methods))
        return damaged(err, METHOD_AT, "method %u is neither zlib nor zstd", header->method);
    size_t total_width = size_widths[header->version - 1].total;
    size_t plain_width = size_widths[header->version - 1].plain;
    header->plain_size_at = SIZES_AT + total_width;
    header->hash_at = header->plain_size_at + plain_width;
    header->stream_at = header->hash_at + HASH_SIZE;
    if (bytes.size < header->stream_at)
        return damaged(err, bytes.size, "the header is cut short");
    header->total_size = load_size(bytes.data + SIZES_AT, total_width);
    header->plain_size = load_size(bytes.data + header->plain_size_at, plain_width);
    uint64_t end = total_width ? header->total_size : bytes.size;
    if (end < header->stream_at)
        return damaged(err, SIZES_AT, "its size of %" PRIu64 " bytes is less than its header's", end);
    if (!bytes_slice(&header->stream, bytes, header->stream_at, end - header->stream_at))
        return damaged(err, SIZES_AT, "it needs %" PRIu64 " bytes, but the data ends at 0x%zx", end,
                       bytes.size);
    return true;
}

static bool decompress(CompressedBundle *bundle, const Header *header, Error *err) {
    // One spare byte tells a stream that is too long from one that is cut short.
    size_t most = header->plain_size + 1;
    Outcome outcome;
    for (size_t wanted = FIRST_ROOM + header->stream.size * LIKELY_RATIO;; wanted *= GROWTH) {
        size_t capacity = wanted < most ? wanted : most;
        buffer_free(&bundle->plain);
        uint8_t *room = buffer_extend(&bundle->plain, capacity);
        if (!room)
            return error_no_memory(err);
        outcome = methods[header->method].run(room, capacity, header->stream);
        if (!outcome.needs_room || capacity == most)
            break;
    }
    if (outcome.problem && !outcome.needs_room)
        return damaged(err, header->stream_at, "the %s stream is corrupt or cut short (%s)", bundle->method,
                       outcome.problem);
    if (outcome.needs_room || outcome.written != header->plain_size)
        return damaged(err, header->plain_size_at, "the stream holds %s than the %" PRIu64 " bytes stated",
                       outcome.needs_room || outcome.written == most ? "more" : "fewer", header->plain_size);
    buffer_truncate(&bundle->plain, outcome.written);
    bundle->size = header->total_size ? header->total_size : header->stream_at + outcome.read;
    return true;
}

// LLVM's zstd streams have no checksum, so only the hash shows a flipped bit. Zero stands for no hash.
static bool check_hash(const Buffer *plain, Bytes bytes, size_t hash_at, Error *err) {
    if (load_u64(bytes.data + hash_at) == 0)
        return true;
    struct md5_ctx md5;
    uint8_t digest[MD5_DIGEST_SIZE];
    md5_init(&md5);
    md5_update(&md5, plain->size, plain->data);
    md5_digest(&md5, sizeof digest, digest);
    return memcmp(digest, bytes.data + hash_at, HASH_SIZE) == 0 ||
           damaged(err, hash_at, "the content does not match the stated hash");
}

bool bundle_decompress(CompressedBundle *bundle, Bytes bytes, uint64_t held, Error *err) {
    *bundle = (CompressedBundle){0};
    Header header;
    if (!read_header(&header, bytes, err))
        return false;
    if (header.plain_size > LIMIT_DECOMPRESSED_SIZE - held)
        return damaged(err, header.plain_size_at,
                       "it claims %" PRIu64 " bytes when decompressed, and the limit is %" PRIu64 " GiB",
                       header.plain_size, LIMIT_DECOMPRESSED_SIZE >> 30);
    bundle->version = header.version;
    bundle->method = methods[header.method].name;
    return decompress(bundle, &header, err) && check_hash(&bundle->plain, bytes, header.hash_at, err);
}

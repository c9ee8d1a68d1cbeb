#include "store/sealed.h"

#include "base/hash.h"
#include "base/os/file.h"

void sealed_pack(Buffer *out, const Bytes *parts, size_t count) {
    buffer_add_zeros(out, sizeof(Digest));
    for (size_t i = 0; i < count; i++) {
        buffer_add_u64(out, parts[i].size);
        buffer_add_bytes(out, parts[i]);
    }
    if (!out->failed) {
        Digest checksum = hash_bytes((Bytes){out->data + sizeof checksum, out->size - sizeof checksum});
        memcpy(out->data, &checksum, sizeof checksum);
    }
}

bool sealed_unpack(Bytes *parts, size_t count, Bytes stored) {
    Bytes checksum, size;
    if (!bytes_take(&checksum, &stored, sizeof(Digest)) ||
        memcmp(checksum.data, hash_bytes(stored).hex, sizeof(Digest)) != 0)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!bytes_take(&size, &stored, sizeof(uint64_t)) ||
            !bytes_take(&parts[i], &stored, load_u64(size.data)))
            return false;
    return stored.size == 0;
}

bool sealed_write(const char *path, const Bytes *parts, size_t count, Error *err) {
    Buffer content = {0};
    sealed_pack(&content, parts, count);
    bool ok = buffer_check(&content, err) && file_write(path, buffer_bytes(&content), err);
    buffer_free(&content);
    return ok;
}

bool sealed_read(Bytes *parts, size_t count, Buffer *storage, const char *path) {
    Error ignored;
    return file_read(storage, path, &ignored) && sealed_unpack(parts, count, buffer_bytes(storage));
}

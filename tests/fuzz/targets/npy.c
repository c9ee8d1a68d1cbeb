// .npy files: what is read can be written, and is then read back the same.
#include "fuzz.h"
#include "harness/data/array.h"

void fuzz_one(Bytes input) {
    Array array, again;
    Buffer written = {0};
    Error err;
    ScalarType type;
    size_t size;
    bool measured = ACCEPTED(npy_measure(&type, &size, input, &err), &err);
    REQUIRE(ACCEPTED(npy_read(&array, input, &err), &err) == measured);
    if (!measured)
        return;
    REQUIRE(array.type == type && array.data.size == size && size < input.size);
    REQUIRE(npy_write(&written, &array, &err) && npy_read(&again, buffer_bytes(&written), &err));
    REQUIRE(again.type == array.type && again.dimensions == array.dimensions);
    REQUIRE(memcmp(again.shape, array.shape, sizeof array.shape) == 0);
    REQUIRE(bytes_equal(buffer_bytes(&again.data), buffer_bytes(&array.data)));
    buffer_free(&again.data);
    buffer_free(&array.data);
    buffer_free(&written);
}

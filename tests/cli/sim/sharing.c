// sharing HIP-LIBRARY handle|mapping|reuse: memory that another process opens, that the program maps itself,
// or that lies where the source of a copy lay.

#include "hip_by_name.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    char bytes[64];
} IpcHandle;

typedef struct {
    int kind, handle_kind, place_kind, device;
    void *unused[2];
} MemoryProperties;

typedef struct {
    int place_kind, device, access;
} MemoryAccess;

enum { PINNED = 1, BY_DESCRIPTOR = 1, ON_DEVICE = 1, READ_WRITE = 3 };

static void print_bytes(const char *label, char *device) {
    unsigned char bytes[4];
    CALL(hipMemcpyDtoH, (void *, void *, size_t), bytes, device, sizeof bytes);
    printf("%s %d %d %d %d\n", label, bytes[0], bytes[1], bytes[2], bytes[3]);
    (void)fflush(stdout);
}

static void fill(char *device, int value, size_t size) {
    CALL(hipMemset, (void *, int, size_t), device, value, size);
    CALL(hipStreamSynchronize, (void *), NULL);
}

// The child starts before HIP does, since no runtime survives a fork.
static void share_handle(const char *library) {
    int ends[2], status = 1;
    IpcHandle handle;
    char *memory = NULL;
    check("pipe", pipe(ends));
    pid_t child = fork();
    open_hip(library);
    if (child == 0) {
        close(ends[1]);
        check("read", read(ends[0], &handle, sizeof handle) != sizeof handle);
        int version = 0; // the one flag has been 0 and 1
        CALL(hipRuntimeGetVersion, (int *), &version);
        CALL(hipIpcOpenMemHandle, (char **, IpcHandle, unsigned), &memory, handle, version >= 60000000);
        print_bytes("child", memory);
        CALL(hipMemcpyHtoD, (void *, const void *, size_t), memory + 2, "\10\10", 2);
        CALL(hipIpcCloseMemHandle, (void *), memory);
        exit(0);
    }
    CALL(hipMalloc, (char **, size_t), &memory, 5000);
    fill(memory, 7, 5000);
    CALL(hipIpcGetMemHandle, (IpcHandle *, void *), &handle, memory);
    check("write", write(ends[1], &handle, sizeof handle) != sizeof handle);
    check("child", waitpid(child, &status, 0) != child || status != 0);
    print_bytes("parent", memory);
    CALL(hipFree, (void *), memory);
}

static void map_at(char *address, size_t size, void *piece) {
    CALL(hipMemMap, (void *, size_t, size_t, void *, uint64_t), address, size, 0, piece, 0);
    CALL(hipMemSetAccess, (void *, size_t, const MemoryAccess *, size_t), address, size,
         &(MemoryAccess){ON_DEVICE, 0, READ_WRITE}, 1);
}

// Two pieces side by side, which then change places. The first comes back by way of a descriptor.
static void map_pieces(void) {
    const MemoryProperties properties = {PINNED, BY_DESCRIPTOR, ON_DEVICE, 0, {0}};
    const size_t size = 2 << 20;
    void *pieces[2] = {0};
    char *range = NULL;
    int fd = -1;
    CALL(hipMemAddressReserve, (char **, size_t, size_t, void *, uint64_t), &range, 2 * size, 0, NULL, 0);
    for (size_t i = 0; i < 2; i++) {
        CALL(hipMemCreate, (void **, size_t, const MemoryProperties *, uint64_t), &pieces[i], size,
             &properties, 0);
        map_at(range + i * size, size, pieces[i]);
        fill(range + i * size, (int)i + 1, size);
    }
    print_bytes("across", range + size - 2);
    CALL(hipMemExportToShareableHandle, (int *, void *, int, uint64_t), &fd, pieces[0], BY_DESCRIPTOR, 0);
    for (size_t i = 0; i < 2; i++)
        CALL(hipMemUnmap, (void *, size_t), range + i * size, size);
    CALL(hipMemRelease, (void *), pieces[0]);
    // HIP 6 takes the descriptor's address.
    CALL(hipMemImportFromShareableHandle, (void **, void *, int), &pieces[0], &fd, BY_DESCRIPTOR);
    for (size_t i = 0; i < 2; i++)
        map_at(range + i * size, size, pieces[1 - i]);
    print_bytes("exchanged", range + size - 2);
    for (size_t i = 0; i < 2; i++) {
        CALL(hipMemUnmap, (void *, size_t), range + i * size, size);
        CALL(hipMemRelease, (void *), pieces[1 - i]);
    }
}

// A new stream gets host memory for its kernels' arguments, which in some round lands where a source lay.
static void reuse_addresses(void) {
    enum { SIZE = 5 << 20, ROUNDS = 6 };
    char *device = NULL;
    void *stream = NULL;
    CALL(hipMalloc, (char **, size_t), &device, SIZE);
    fill(device, 0, 64);
    for (int round = 0; round < ROUNDS; round++) {
        char *source = mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        CALL(hipMemcpyHtoDAsync, (void *, void *, size_t, void *), device, source + 16, SIZE - 32, stream);
        CALL(hipStreamSynchronize, (void *), stream);
        munmap(source, SIZE);
        CALL(hipStreamCreate, (void **), &stream);
        CALL(hipMemsetAsync, (void *, int, size_t, void *), device, 9, 64, stream);
    }
    print_bytes("reused", device);
}

int main(int argc, char **argv) {
    check("usage", argc != 3);
    if (strcmp(argv[2], "handle") == 0) {
        share_handle(argv[1]);
    } else {
        open_hip(argv[1]);
        (strcmp(argv[2], "mapping") == 0 ? map_pieces : reuse_addresses)();
    }
    return 0;
}

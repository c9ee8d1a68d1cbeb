// The host's side of the device library's hostcalls (ockl's hostcall_impl.cl and services.cl). A wave takes
// a packet from the free stack, pushes it on the ready stack, waits for its flag to clear and returns it.
#include "base/vector.h"
#include "loader/device_printf.h"
#include "loader/printf_format.h"

#include <pthread.h>

enum {
    LANE_COUNT = 64,
    SLOT_WORDS = 8,
    PACKET_READY = 1,
    SERVICE_PRINTF = 2,
    SERVICE_DEVICE_MEMORY = 3,
    MAX_PENDING_BYTES = 64 << 20,
};

// A message spans packets. The first word of each lane's slot describes the part that follows it.
enum { PART_BEGINS = 1, PART_ENDS = 2, PART_LENGTH_SHIFT = 5, PART_LENGTH_MASK = 7, PART_ID_SHIFT = 8 };

typedef struct {
    uint64_t next;
    uint64_t active_lanes;
    uint32_t service;
    uint32_t control;
} PacketHeader;

// A link in a stack is a packet's index with a tag above it; 0 ends the stack.
typedef struct {
    uint64_t headers_address;
    uint64_t payloads_address;
    uint64_t doorbell_address;
    uint64_t free_stack;
    uint64_t ready_stack;
    uint64_t index_mask;
    uint64_t padding[2];
    uint64_t doorbell[8];   // an amd_signal_t with no mailbox, so ringing it only adds to its value
    PacketHeader headers[]; // then a payload for each
} SharedBuffer;

typedef uint64_t Payload[LANE_COUNT][SLOT_WORDS];

typedef struct {
    Buffer content;
    bool open;
    size_t next_free; // its ID, which is the index plus 1; 0 for none
} Message;

struct Hostcall {
    SharedBuffer *shared;
    Payload *payloads;
    size_t packet_count;
    PrintSink print;
    pthread_mutex_t lock;
    VECTOR(Message) messages;
    size_t first_free;
    size_t pending_bytes;
    Error error; // the first one
};

// Device code does not notice an empty free stack, so there must be a packet for each running wave.
static size_t packet_count(uint32_t waves) {
    size_t count = 2;
    while (count < waves)
        count *= 2;
    return count;
}

static size_t payloads_offset(uint32_t waves) {
    return sizeof(SharedBuffer) + packet_count(waves) * sizeof(PacketHeader);
}

size_t hostcall_buffer_size(uint32_t waves) {
    return payloads_offset(waves) + packet_count(waves) * sizeof(Payload);
}

Hostcall *hostcall_open(uint8_t *buffer, uint64_t address, uint32_t waves, PrintSink print, Error *err) {
    Hostcall *hostcall = calloc(1, sizeof *hostcall);
    if (!hostcall) {
        (void)error_no_memory(err);
        return NULL;
    }
    memset(buffer, 0, payloads_offset(waves));
    hostcall->payloads = (Payload *)(buffer + payloads_offset(waves));
    hostcall->packet_count = packet_count(waves);
    SharedBuffer *shared = (SharedBuffer *)buffer;
    shared->headers_address = address + offsetof(SharedBuffer, headers);
    shared->payloads_address = address + payloads_offset(waves);
    shared->doorbell_address = address + offsetof(SharedBuffer, doorbell);
    shared->index_mask = hostcall->packet_count - 1;
    shared->free_stack = hostcall->packet_count; // packet 0, tagged so that it is not the end
    for (size_t i = 0; i + 1 < hostcall->packet_count; i++)
        shared->headers[i].next = i + 1;
    hostcall->shared = shared;
    hostcall->print = print;
    pthread_mutex_init(&hostcall->lock, NULL);
    return hostcall;
}

static bool begin_message(uint64_t *id, Hostcall *hostcall, Error *err) {
    if (!hostcall->first_free) {
        if (!VECTOR_PUSH(&hostcall->messages, (Message){0}))
            return error_no_memory(err);
        hostcall->first_free = hostcall->messages.count;
    }
    *id = hostcall->first_free;
    Message *message = &hostcall->messages.items[*id - 1];
    hostcall->first_free = message->next_free;
    message->open = true;
    hostcall->pending_bytes += sizeof *message;
    return true;
}

static void end_message(Hostcall *hostcall, size_t id) {
    Message *message = &hostcall->messages.items[id - 1];
    hostcall->pending_bytes -= sizeof *message + message->content.size;
    buffer_free(&message->content);
    *message = (Message){.next_free = hostcall->first_free};
    hostcall->first_free = id;
}

// A word that chooses between stdout and stderr, the format, and the values.
static bool print_message(uint64_t *length, const Buffer *content, PrintSink print, Error *err) {
    const char *format = content->size > 8 ? buffer_text(content) + 8 : "";
    uint64_t start = 8 + align_up(strlen(format) + 1, 8);
    PrintfValues values = {0};
    if (start > content->size ||
        !bytes_slice(&values.data, buffer_bytes(content), start, content->size - start))
        return error_set(err, "the kernel sent a printf message with no format");
    Buffer out = {0};
    printf_format(&out, format, values);
    bool ok = buffer_check(&out, err);
    if (ok && print.write && out.size > 0)
        print.write(print.context, buffer_bytes(&out));
    *length = out.size;
    buffer_free(&out);
    return ok;
}

// The answer is the descriptor for the next part, or printf's result after the last.
static bool serve_printf(uint64_t *answer, Hostcall *hostcall, const uint64_t *slot, Error *err) {
    uint64_t part = slot[0];
    uint64_t id = part >> PART_ID_SHIFT;
    if (hostcall->pending_bytes > MAX_PENDING_BYTES)
        return error_set(err, "the kernel's unfinished printf calls exceed %d MiB", MAX_PENDING_BYTES >> 20);
    if (part & PART_BEGINS && !begin_message(&id, hostcall, err))
        return false;
    if (id == 0 || id > hostcall->messages.count || !hostcall->messages.items[id - 1].open)
        return error_set(err, "the kernel continued a printf message that it had not begun");
    Buffer *content = &hostcall->messages.items[id - 1].content;
    size_t size = 8 * (part >> PART_LENGTH_SHIFT & PART_LENGTH_MASK);
    buffer_add(content, slot + 1, size);
    if (!buffer_check(content, err))
        return false;
    hostcall->pending_bytes += size;
    *answer = id << PART_ID_SHIFT;
    if (!(part & PART_ENDS))
        return true;
    bool ok = print_message(answer, content, hostcall->print, err);
    end_message(hostcall, id);
    return ok;
}

static bool serve_lane(uint64_t *answer, Hostcall *hostcall, uint32_t service, const uint64_t *slot,
                       Error *err) {
    if (service == SERVICE_PRINTF)
        return serve_printf(answer, hostcall, slot, err);
    return error_set(err, "the kernel asked the host for service %u%s, which is not provided", service,
                     service == SERVICE_DEVICE_MEMORY ? " (malloc)" : "") ||
           error_note(err, "only printf and assert are served");
}

// After a failure every answer is 0, which lets the kernel run to its end.
static void serve_packet(Hostcall *hostcall, size_t index) {
    PacketHeader *header = &hostcall->shared->headers[index];
    for (unsigned lane = 0; lane < LANE_COUNT; lane++) {
        if (!(header->active_lanes >> lane & 1))
            continue;
        uint64_t *slot = hostcall->payloads[index][lane];
        uint64_t answer = 0;
        bool ok = hostcall->error.kind == ERROR_NONE &&
                  serve_lane(&answer, hostcall, header->service, slot, &hostcall->error);
        slot[0] = ok ? answer : 0;
        slot[1] = 0;
    }
    __atomic_store_n(&header->control, header->control & ~(uint32_t)PACKET_READY, __ATOMIC_RELEASE);
}

void hostcall_serve(Hostcall *hostcall) {
    SharedBuffer *shared = hostcall->shared;
    pthread_mutex_lock(&hostcall->lock);
    uint64_t link = __atomic_exchange_n(&shared->ready_stack, 0, __ATOMIC_ACQUIRE);
    // The count ends a stack that a kernel has bent into a loop.
    for (size_t count = 0; link && count < hostcall->packet_count; count++) {
        size_t index = link % hostcall->packet_count;
        link = shared->headers[index].next; // the wave reuses the packet as soon as it is answered
        serve_packet(hostcall, index);
    }
    pthread_mutex_unlock(&hostcall->lock);
}

bool hostcall_close(Hostcall *hostcall, Error *err) {
    if (!hostcall)
        return true;
    bool ok = hostcall->error.kind == ERROR_NONE;
    if (!ok)
        *err = hostcall->error;
    for (size_t i = 0; i < hostcall->messages.count; i++)
        buffer_free(&hostcall->messages.items[i].content);
    VECTOR_FREE(&hostcall->messages);
    pthread_mutex_destroy(&hostcall->lock);
    free(hostcall);
    return ok;
}

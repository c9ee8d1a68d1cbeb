// What each kind of AQL packet does.

#include "preload/events.h"
#include "preload/kernel.h"
#include "preload/memory.h"
#include "preload/report.h"

enum { TYPE_VENDOR = 0, TYPE_INVALID = 1, TYPE_DISPATCH = 2, TYPE_BARRIER_AND = 3, TYPE_BARRIER_OR = 5 };
enum { VENDOR_COMMANDS = 1, VENDOR_BARRIER_VALUE = 2 };

// What the hardware writes to a queue's inactive signal, and ROCr turns into a status.
enum { FAILED_PACKET = 1 << 5, FAILED_ACCESS = 1 << 29, FAILED_INSTRUCTION = 1 << 30 };
static const int64_t failed_by_trap = (int64_t)1 << 31;

typedef union {
    DispatchPacket dispatch;
    struct {
        uint8_t type, flags, vendor_format, reserved[5];
        union {
            const Signal *dependencies[5];
            struct {
                const Signal *signal;
                int64_t value, mask;
                uint32_t condition;
            } awaited;
        };
        uint64_t reserved_2;
        Signal *completion;
    };
} Packet;

static void wake_waiters(const Queue *queue, uint32_t event_id) {
    if (event_id)
        events_set(queue->driver, event_id);
    polling_wake(&queue->driver->activity);
}

static bool stop_queue(Queue *queue, int64_t failure) {
    Signal *signal = queue->header->inactive_signal;
    signal->value = failure;
    wake_waiters(queue, signal->event_id);
    return false;
}

static int64_t failure_of(LaunchOutcome outcome) {
    switch (outcome) {
    case LAUNCH_MEMORY_FAULT: return FAILED_ACCESS;
    case LAUNCH_UNKNOWN_INSTRUCTION: return FAILED_INSTRUCTION;
    default: return failed_by_trap;
    }
}

// A card faults only on a page that is not mapped. What the simulator finds within a page is the queue's
// error.
static bool run_kernel(Queue *queue, const DispatchPacket *slot, uint64_t index) {
    Driver *driver = queue->driver;
    const SandboxSettings *settings = &driver->sandbox.settings;
    LaunchResult result;
    Error err;
    if (kernel_run(&result, queue, slot, index, &err) || result.outcome == LAUNCH_FINDINGS)
        return true;
    if (queue->halted)
        return false;
    report_stop(driver, slot->descriptor, &result, &err);
    bool resets = result.outcome == LAUNCH_TIMEOUT && settings->resets_on_timeout;
    if (settings->checks.keeps_going && !resets)
        return true;
    bool misses_page = result.outcome == LAUNCH_MEMORY_FAULT && result.missed_address != UINT64_MAX &&
                       !memory_page_is_mapped(driver, queue->gpu, result.missed_address);
    if (!resets && !misses_page)
        return stop_queue(queue, failure_of(result.outcome));
    queue_halt_all(driver, queue->gpu);
    if (!resets)
        events_raise_page_fault(driver, queue->gpu, result.missed_address);
    else if (!events_raise_reset(driver, queue->gpu)) // ROCr 5.2 would wait for ever
        stop_queue(queue, failed_by_trap);
    return false;
}

static bool dependencies_are_met(const Packet *packet) {
    unsigned given = 0;
    unsigned met = 0;
    for (size_t i = 0; i < COUNT_OF(packet->dependencies); i++) {
        given += packet->dependencies[i] != NULL;
        met += packet->dependencies[i] && packet->dependencies[i]->value == 0;
    }
    return met == given || (packet->type == TYPE_BARRIER_OR && met > 0);
}

static bool value_is_reached(const Packet *packet) {
    const Signal *signal = packet->awaited.signal;
    return !signal || signal_meets(signal->value & packet->awaited.mask, packet->awaited.condition,
                                   packet->awaited.value);
}

static bool wait_until(const Queue *queue, bool (*holds)(const Packet *), const Packet *packet) {
    for (Poller poller = polling_start(&queue->driver->activity); !queue->halted; polling_pause(&poller))
        if (holds(packet))
            return true;
    return false;
}

static bool run_packet(Queue *queue, const Packet *packet, uint64_t index) {
    Error err;
    switch (packet->type) {
    case TYPE_DISPATCH: return run_kernel(queue, &packet->dispatch, index);
    case TYPE_BARRIER_AND:
    case TYPE_BARRIER_OR: return wait_until(queue, dependencies_are_met, packet);
    case TYPE_VENDOR: // the others flush caches, of which there are none
        return packet->vendor_format != VENDOR_BARRIER_VALUE || wait_until(queue, value_is_reached, packet);
    default:
        (void)error_set(&err, "a queue holds a packet of type %u, which no GPU runs", packet->type);
        report_fault(queue->driver, NULL, &err);
        return stop_queue(queue, FAILED_PACKET);
    }
}

// On gfx8, a vendor packet is raw commands from end to end.
static Signal *completion_of(const Packet *packet) {
    bool has_signal = packet->type != TYPE_VENDOR || packet->vendor_format == VENDOR_COMMANDS ||
                      packet->vendor_format == VENDOR_BARRIER_VALUE;
    return has_signal ? packet->completion : NULL;
}

static bool is_written(const Packet *packet) {
    return __atomic_load_n(&packet->type, __ATOMIC_ACQUIRE) != TYPE_INVALID;
}

bool packet_process(Queue *queue, uint64_t index) {
    Packet *packet = (Packet *)&queue->ring[index % queue->header->packet_count];
    if (!wait_until(queue, is_written, packet))
        return false;
    uint64_t start_time = sim_clock();
    if (!run_packet(queue, packet, index))
        return false;
    Signal *completion = completion_of(packet);
    __atomic_store_n(&packet->dispatch.header, TYPE_INVALID, __ATOMIC_RELEASE);
    queue->header->read_index = index + 1;
    if (completion) {
        uint32_t event_id = completion->event_id; // once its value changes, the signal may be destroyed
        completion->start_time = start_time;
        completion->end_time = sim_clock();
        completion->value--;
        wake_waiters(queue, event_id);
    }
    return true;
}

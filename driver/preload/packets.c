// What each kind of AQL packet does.

#include "preload/events.h"
#include "preload/pageable.h"
#include "preload/queue.h"

enum { TYPE_VENDOR = 0, TYPE_INVALID = 1, TYPE_DISPATCH = 2, TYPE_BARRIER_AND = 3, TYPE_BARRIER_OR = 5 };
enum { VENDOR_COMMANDS = 1, VENDOR_BARRIER_VALUE = 2 };
enum { CONDITION_EQUAL, CONDITION_UNEQUAL, CONDITION_LESS };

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
}

static bool stop_queue(Queue *queue, int64_t failure, const Error *err) {
    if (queue->closing)
        return false;
    driver_report(queue->driver, err);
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

static void interrupt_host(void *driver) {
    events_interrupt(driver);
}

static bool find_pageable(SimRegion *region, uint64_t address, void *driver) {
    return pageable_find(region, driver, address);
}

static void report_finding(void *driver, const Finding *finding) {
    driver_report_finding(driver, finding);
}

static bool run_kernel(Queue *queue, const DispatchPacket *slot, uint64_t index) {
    SimDispatch dispatch = {.packet = *slot,
                            .packet_address = (uintptr_t)slot,
                            .queue_address = (uintptr_t)queue->header,
                            .id = index,
                            .timeout_seconds = queue->driver->sandbox.settings.timeout_seconds,
                            .host_may_write = true,
                            .cancelled = &queue->closing,
                            .wake_host = interrupt_host,
                            .report = report_finding,
                            .find_memory = queue->gpu->target.xnack == FEATURE_ON ? find_pageable : NULL,
                            .context = queue->driver};
    LaunchResult result;
    Error err;
    return sim_dispatch(&result, queue->gpu->sim, &dispatch, &err) || result.outcome == LAUNCH_FINDINGS ||
           stop_queue(queue, failure_of(result.outcome), &err);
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
    if (!packet->awaited.signal)
        return true;
    int64_t value = packet->awaited.signal->value & packet->awaited.mask;
    switch (packet->awaited.condition) {
    case CONDITION_EQUAL: return value == packet->awaited.value;
    case CONDITION_UNEQUAL: return value != packet->awaited.value;
    case CONDITION_LESS: return value < packet->awaited.value;
    default: return value >= packet->awaited.value;
    }
}

static bool wait_until(const Queue *queue, bool (*holds)(const Packet *), const Packet *packet) {
    for (unsigned polls = 0; !holds(packet);)
        if (!queue_pause(queue, &polls))
            return false;
    return true;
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
        return stop_queue(queue, FAILED_PACKET, &err);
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

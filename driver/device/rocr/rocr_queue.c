// Dispatching on a GPU. A device has one queue with one packet in flight, so a queue's error belongs to a
// known launch, and the ring is never full.
#include "base/os/clock.h"
#include "base/os/interrupt.h"
#include "device/rocr/rocr_device.h"

#include <unistd.h>

enum { CHECK_MILLISECONDS = 10, HOSTCALL_PAUSE_MICROSECONDS = 20 };

typedef struct {
    RocrStatus status;
    LaunchOutcome outcome;
    const char *cause;
} QueueFailure;

static const QueueFailure failures[] = {
    {ROCR_STATUS_ERROR_MEMORY_APERTURE_VIOLATION, LAUNCH_MEMORY_FAULT, "it made an out-of-bounds access"},
    {ROCR_STATUS_ERROR_MEMORY_FAULT, LAUNCH_MEMORY_FAULT, "it made an out-of-bounds access"},
    {ROCR_STATUS_ERROR_EXCEPTION, LAUNCH_TRAP, "it trapped, as after a failed assert"},
    {ROCR_STATUS_ERROR_ILLEGAL_INSTRUCTION, LAUNCH_UNKNOWN_INSTRUCTION, "it reached an illegal instruction"},
    {ROCR_STATUS_ERROR_OUT_OF_RESOURCES, LAUNCH_OTHER_FAILURE,
     "the GPU has too little memory for its scratch"},
};

// ROCr 6 adds to a list of queues without a lock.
static pthread_mutex_t creation_lock = PTHREAD_MUTEX_INITIALIZER;

bool rocr_arm_signal(RocrHandle *signal, Error *err) {
    if (!signal->handle)
        return rocr_check(rocr.signal_create(1, 0, NULL, signal), "create a signal", err);
    rocr.signal_store_screlease(*signal, 1);
    return true;
}

int64_t rocr_await_signal(const RocrGpu *gpu, RocrHandle signal, unsigned milliseconds) {
    return rocr.signal_wait_scacquire(signal, ROCR_SIGNAL_CONDITION_LT, 1,
                                      gpu->ticks_per_second / 1000 * milliseconds, ROCR_WAIT_STATE_BLOCKED);
}

// On ROCr's thread, and perhaps late: the queue may have been replaced.
static void note_failure(RocrStatus status, RocrQueue *queue, void *context) {
    RocrDevice *self = context;
    if ((uintptr_t)queue != self->device.queue_address)
        return;
    self->queue_failure = status;
    self->failed_queue = queue;
}

// With no size for scratch, ROCr provides what each packet asks for.
bool rocr_open_queue(RocrDevice *self, Error *err) {
    if (self->queue)
        return true;
    RocrQueue *queue;
    pthread_mutex_lock(&creation_lock);
    RocrStatus status = rocr.queue_create(self->gpu->agent, self->gpu->queue_size, ROCR_QUEUE_TYPE_MULTI,
                                          note_failure, self, UINT32_MAX, UINT32_MAX, &queue);
    pthread_mutex_unlock(&creation_lock);
    if (!rocr_check(status, "create a queue", err))
        return false;
    if (!rocr_check(rocr.amd_profiling_set_profiler_enabled(queue, 1), "turn on timestamps", err)) {
        rocr.queue_destroy(queue);
        return false;
    }
    self->queue = queue;
    self->failed_queue = NULL;
    self->device.queue_address = (uintptr_t)queue;
    return true;
}

// Inactivating a queue ends its waves. Its memory stays, since another thread's arguments may point to it.
static void replace_queue(RocrDevice *self) {
    Error ignored; // the next dispatch tries again, and reports
    rocr.queue_inactivate(self->queue);
    (void)VECTOR_PUSH(&self->stopped_queues, self->queue);
    self->queue = NULL;
    if (!self->gpu->is_lost)
        (void)rocr_open_queue(self, &ignored);
}

// After a page fault, ROCr 6 would wait for ever for a handler that it has removed.
void rocr_destroy_stopped_queues(RocrDevice *self) {
    for (size_t i = 0; !self->gpu->is_lost && i < self->stopped_queues.count; i++)
        rocr.queue_destroy(self->stopped_queues.items[i]);
    VECTOR_FREE(&self->stopped_queues);
}

// The GPU may read a slot at any time, so the word that makes it valid is written last, and at once.
static void submit(const RocrDevice *self, DispatchPacket packet) {
    const RocrQueue *queue = self->queue;
    uint32_t first_word = KERNEL_DISPATCH_HEADER | (uint32_t)packet.setup << 16;
    packet.completion_signal = self->dispatch_signal.handle;
    uint64_t index = rocr.queue_add_write_index_relaxed(queue, 1);
    uint32_t *slot = (uint32_t *)((DispatchPacket *)queue->packets + index % queue->packet_count);
    memcpy(slot + 1, (const uint8_t *)&packet + sizeof first_word, sizeof packet - sizeof first_word);
    __atomic_store_n(slot, first_word, __ATOMIC_RELEASE);
    rocr.signal_store_screlease(queue->doorbell, (int64_t)index);
}

static bool report_failure(LaunchOutcome *outcome, RocrStatus status, Error *err) {
    for (size_t i = 0; i < COUNT_OF(failures); i++)
        if (failures[i].status == status) {
            *outcome = failures[i].outcome;
            return error_set(err, "%s", failures[i].cause);
        }
    return rocr_check(status, "run it", err);
}

static bool check_progress(LaunchOutcome *outcome, const RocrDevice *self, double limit, double start,
                           Error *err) {
    if (!rocr_gpu_check(self->gpu, err)) {
        *outcome = LAUNCH_MEMORY_FAULT;
        return false;
    }
    if (self->failed_queue == self->queue)
        return report_failure(outcome, self->queue_failure, err);
    if (limit > 0 && monotonic_seconds() - start > limit) {
        *outcome = LAUNCH_TIMEOUT;
        return error_set(err, "it timed out after %g s", limit);
    }
    return interrupt_check(err);
}

static bool await_kernel(LaunchOutcome *outcome, const RocrDevice *self, const DeviceDispatch *request,
                         Error *err) {
    double start = monotonic_seconds();
    while (rocr_await_signal(self->gpu, self->dispatch_signal, request->poll ? 0 : CHECK_MILLISECONDS) > 0) {
        if (!check_progress(outcome, self, request->timeout_seconds, start, err))
            return false;
        if (request->poll) {
            request->poll(request->context);
            usleep(HOSTCALL_PAUSE_MICROSECONDS);
        }
    }
    return check_progress(outcome, self, 0, start, err);
}

static bool run(LaunchResult *result, RocrDevice *self, const DeviceDispatch *request, Error *err) {
    const RocrGpu *gpu = self->gpu;
    if (!rocr_gpu_check(gpu, err) || !rocr_open_queue(self, err) ||
        !rocr_arm_signal(&self->dispatch_signal, err))
        return false;
    submit(self, request->packet);
    if (!await_kernel(&result->outcome, self, request, err)) {
        replace_queue(self);
        return false;
    }
    RocrTimes times;
    if (!rocr_check(rocr.amd_profiling_get_dispatch_time(gpu->agent, self->dispatch_signal, &times),
                    "read its timestamps", err))
        return false;
    if (times.end > times.start)
        result->gpu_seconds = (double)(times.end - times.start) / (double)gpu->ticks_per_second;
    result->outcome = LAUNCH_FINISHED;
    return true;
}

bool rocr_dispatch(LaunchResult *result, Device *device, const DeviceDispatch *request, Error *err) {
    RocrDevice *self = (RocrDevice *)device;
    pthread_mutex_lock(&self->queue_lock);
    bool ok = run(result, self, request, err);
    pthread_mutex_unlock(&self->queue_lock);
    return ok;
}

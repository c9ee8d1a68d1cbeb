// The queues of the GPUs. They are slow to make, so they stay until the process ends.
#include "device/rocr/rocr_device.h"

// Of the 127 that the kernel driver gives a process on one GPU. Far fewer run at once, and the program may
// want some itself.
enum { MOST_CHANNELS = 16 };

static pthread_mutex_t channels_lock = PTHREAD_MUTEX_INITIALIZER; // for the list, and each one's `users`
static RocrChannel *channels;

// ROCr 6 adds to a list of queues without a lock.
static pthread_mutex_t creation_lock = PTHREAD_MUTEX_INITIALIZER;

// On ROCr's thread, and perhaps late: the queue may have been replaced.
static void note_failure(RocrStatus status, RocrQueue *queue, void *context) {
    RocrChannel *channel = context;
    if (queue != channel->queue)
        return;
    channel->failure = status;
    channel->failed_queue = queue;
}

// With no size for scratch, ROCr provides what each packet asks for.
bool rocr_open_queue(RocrChannel *channel, Error *err) {
    if (channel->queue)
        return true;
    RocrQueue *queue;
    pthread_mutex_lock(&creation_lock);
    RocrStatus status =
        rocr.queue_create(channel->gpu->agent, channel->gpu->queue_size, ROCR_QUEUE_TYPE_MULTI, note_failure,
                          channel, UINT32_MAX, UINT32_MAX, &queue);
    pthread_mutex_unlock(&creation_lock);
    if (!rocr_check(status, "create a queue", err))
        return false;
    if (!rocr_check(rocr.amd_profiling_set_profiler_enabled(queue, 1), "turn on timestamps", err)) {
        rocr.queue_destroy(queue);
        return false;
    }
    channel->failed_queue = NULL;
    channel->queue = queue;
    return true;
}

// Inactivating a queue ends its waves. Its memory stays, since another thread's arguments may point to it.
void rocr_replace_queue(RocrChannel *channel) {
    Error ignored; // the next dispatch tries again, and reports
    RocrQueue *stopped = atomic_exchange(&channel->queue, NULL);
    rocr.queue_inactivate(stopped);
    (void)VECTOR_PUSH(&channel->stopped_queues, stopped);
    if (channel->gpu->loss == LOSS_NONE)
        (void)rocr_open_queue(channel, &ignored);
}

static RocrChannel *add_channel(RocrGpu *gpu, Error *err) {
    RocrChannel *channel = malloc(sizeof *channel);
    if (!channel) {
        (void)error_no_memory(err);
        return NULL;
    }
    *channel = (RocrChannel){.gpu = gpu, .next = channels, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (rocr_open_queue(channel, err))
        return channels = channel;
    free(channel);
    return NULL;
}

static RocrChannel *choose_channel(RocrGpu *gpu, Error *err) {
    RocrChannel *least_used = NULL;
    unsigned count = 0;
    for (RocrChannel *channel = channels; channel; channel = channel->next) {
        count += channel->gpu == gpu;
        if (channel->gpu == gpu && (!least_used || channel->users < least_used->users))
            least_used = channel;
    }
    bool wants_more = !least_used || (least_used->users > 0 && count < MOST_CHANNELS);
    RocrChannel *added = wants_more ? add_channel(gpu, err) : NULL;
    return added ? added : least_used;
}

bool rocr_join_channel(RocrDevice *self, Error *err) {
    pthread_mutex_lock(&channels_lock);
    RocrChannel *channel = self->channel = choose_channel(self->gpu, err);
    if (channel)
        channel->users++;
    pthread_mutex_unlock(&channels_lock);
    if (!channel)
        return false;
    const RocrQueue *queue = channel->queue;
    if (!queue) {
        pthread_mutex_lock(&channel->lock);
        queue = rocr_open_queue(channel, err) ? channel->queue : NULL;
        pthread_mutex_unlock(&channel->lock);
    }
    if (!queue)
        return false;
    self->device.queue_address = (uintptr_t)queue;
    self->device.shared_aperture = queue->shared_aperture;
    self->device.private_aperture = queue->private_aperture;
    return true;
}

// After a page fault, ROCr 6 would wait for ever for a handler that it has removed.
static void destroy_stopped_queues(RocrChannel *channel) {
    for (size_t i = 0; channel->gpu->loss == LOSS_NONE && i < channel->stopped_queues.count; i++)
        rocr.queue_destroy(channel->stopped_queues.items[i]);
    VECTOR_FREE(&channel->stopped_queues);
}

void rocr_leave_channel(RocrDevice *self) {
    pthread_mutex_lock(&channels_lock);
    if (self->channel && --self->channel->users == 0)
        destroy_stopped_queues(self->channel);
    pthread_mutex_unlock(&channels_lock);
    self->channel = NULL;
}

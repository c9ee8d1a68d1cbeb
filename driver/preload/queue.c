#include "preload/queue.h"

#include "base/os/parallel.h"

#include <errno.h>

static const uint32_t never_rung = UINT32_MAX;

// As on a card, packets wait until the doorbell rings. Each ring writes a new value.
static void *serve(void *context) {
    Queue *queue = context;
    uint32_t rung = never_rung;
    for (Poller poller = polling_start(&queue->driver->activity); !queue->halted; polling_pause(&poller)) {
        if (*queue->doorbell == rung)
            continue;
        rung = *queue->doorbell;
        poller.pauses = 0;
        for (uint64_t end = queue->header->write_index; queue->header->read_index < end;)
            if (!packet_process(queue, queue->header->read_index))
                return NULL;
    }
    return NULL;
}

// The kernel driver's limit, for one process.
static unsigned most_queues(const Gpu *gpu) {
    const Processor *processor = gpu->target.processor;
    return processor->major == 9 && processor->minor >= 4 ? 255 : 127;
}

// For gfx8, ROCr finds the doorbell from the queue's ID, so IDs are unique across the GPUs.
static int add_queue(Queue *queue, struct kfd_ioctl_create_queue_args *arguments) {
    uint32_t id = 0;
    while (id < MOST_QUEUES && queue->driver->queues[id])
        id++;
    if (id == MOST_QUEUES || queue->gpu->queue_count == most_queues(queue->gpu))
        return ENOSPC;
    queue->halted = queue->gpu->has_stopped;
    bool is_gfx8 = queue->gpu->target.processor->major < 9;
    size_t place = id * (is_gfx8 ? sizeof(uint32_t) : sizeof(uint64_t));
    queue->doorbell = (void *)(queue->gpu->doorbells + place);
    *queue->doorbell = never_rung;
    arguments->queue_id = id;
    arguments->doorbell_offset =
        doorbell_page_offset((size_t)(queue->gpu - queue->driver->gpus)) + (is_gfx8 ? 0 : place);
    int reason = parallel_start_background(&queue->thread, serve, queue);
    if (reason != 0)
        return reason;
    queue->driver->queues[id] = queue;
    queue->gpu->queue_count++;
    return 0;
}

int queue_create(Driver *driver, struct kfd_ioctl_create_queue_args *arguments) {
    Gpu *gpu = driver_find_gpu(driver, arguments->gpu_id);
    if (!gpu || arguments->queue_type != KFD_IOC_QUEUE_TYPE_COMPUTE_AQL)
        return EINVAL;
    Queue *queue = malloc(sizeof *queue);
    if (!queue)
        return ENOMEM;
    uint64_t header = arguments->read_pointer_address - offsetof(QueueHeader, read_index);
    *queue = (Queue){.driver = driver,
                     .gpu = gpu,
                     .header = (QueueHeader *)(uintptr_t)header,
                     .ring = (DispatchPacket *)(uintptr_t)arguments->ring_base_address};
    pthread_mutex_lock(&driver->lock);
    int reason = add_queue(queue, arguments);
    pthread_mutex_unlock(&driver->lock);
    if (reason != 0)
        free(queue);
    return reason;
}

int queue_destroy(Driver *driver, uint32_t id) {
    pthread_mutex_lock(&driver->lock);
    Queue *queue =
        id < MOST_QUEUES && driver->queues[id] && !driver->queues[id]->is_closing ? driver->queues[id] : NULL;
    if (queue)
        queue->halted = queue->is_closing = true;
    pthread_mutex_unlock(&driver->lock);
    if (!queue)
        return EINVAL;
    polling_wake(&driver->activity);
    pthread_join(queue->thread, NULL);
    pthread_mutex_lock(&driver->lock);
    driver->queues[id] = NULL;
    queue->gpu->queue_count--;
    pthread_mutex_unlock(&driver->lock);
    free(queue);
    return 0;
}

void queue_halt_all(Driver *driver, Gpu *gpu) {
    pthread_mutex_lock(&driver->lock);
    gpu->has_stopped = true;
    for (size_t i = 0; i < MOST_QUEUES; i++)
        if (driver->queues[i] && driver->queues[i]->gpu == gpu)
            driver->queues[i]->halted = true;
    pthread_mutex_unlock(&driver->lock);
}

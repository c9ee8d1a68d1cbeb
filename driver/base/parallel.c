#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    atomic_size_t next;
    size_t count;
    ParallelTask *task;
    void *context;
} Queue;

unsigned parallel_cpu_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}

static void *drain(void *argument) {
    Queue *queue = argument;
    for (size_t index; (index = queue->next++) < queue->count;)
        queue->task(queue->context, index);
    return NULL;
}

void parallel_for(size_t count, unsigned threads, ParallelTask *task, void *context) {
    Queue queue = {.count = count, .task = task, .context = context};
    size_t wanted = threads < count ? threads : count;
    // A thread that cannot be started only costs time: the others take its share.
    pthread_t *helpers = wanted > 1 ? calloc(wanted, sizeof *helpers) : NULL;
    size_t started = 0;
    while (helpers && started + 1 < wanted && pthread_create(&helpers[started], NULL, drain, &queue) == 0)
        started++;
    drain(&queue);
    for (size_t i = 0; i < started; i++)
        pthread_join(helpers[i], NULL);
    free(helpers);
}

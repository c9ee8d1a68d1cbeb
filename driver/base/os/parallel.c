#include "base/os/parallel.h"

#include "base/os/jobserver.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

typedef struct {
    atomic_size_t next;
    size_t count;
    ParallelTask *task;
    void *context;
    const Jobserver *server; // or NULL
    int emptied_fd;          // with a server: wakes the threads that wait for a token
} Queue;

unsigned parallel_cpu_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}

static bool run_next(Queue *queue) {
    size_t index = queue->next++;
    if (queue->server && index + 1 == queue->count)
        eventfd_write(queue->emptied_fd, 1);
    if (index < queue->count)
        queue->task(queue->context, index);
    return index + 1 < queue->count;
}

static void *drain(void *queue) {
    while (run_next(queue)) {
    }
    return NULL;
}

// A token goes back after each task, so that make's other jobs get their turn.
static void *drain_with_tokens(void *argument) {
    Queue *queue = argument;
    char token;
    for (bool more = true; more && jobserver_take(&token, queue->server, queue->emptied_fd);) {
        more = run_next(queue);
        jobserver_give_back(queue->server, token);
    }
    return NULL;
}

static void run_queue(Queue *queue, unsigned threads) {
    size_t wanted = threads < queue->count ? threads : queue->count;
    // A thread that cannot be started only costs time: the others take its share.
    pthread_t *helpers = wanted > 1 ? calloc(wanted, sizeof *helpers) : NULL;
    size_t started = 0;
    while (helpers && started + 1 < wanted &&
           pthread_create(&helpers[started], NULL, queue->server ? drain_with_tokens : drain, queue) == 0)
        started++;
    drain(queue);
    for (size_t i = 0; i < started; i++)
        pthread_join(helpers[i], NULL);
    free(helpers);
}

void parallel_for(size_t count, unsigned threads, ParallelTask *task, void *context) {
    run_queue(&(Queue){.count = count, .task = task, .context = context}, threads);
}

void parallel_jobs(size_t count, unsigned jobs, ParallelTask *task, void *context) {
    Jobserver server;
    if (jobs > 0 || count < 2 || !jobserver_open(&server)) {
        parallel_for(count, jobs ? jobs : parallel_cpu_count(), task, context);
        return;
    }
    Queue queue = {.count = count,
                   .task = task,
                   .context = context,
                   .server = &server,
                   .emptied_fd = eventfd(0, EFD_CLOEXEC)};
    unsigned threads = server.slots ? server.slots : parallel_cpu_count();
    run_queue(&queue, queue.emptied_fd >= 0 ? threads : 1);
    if (queue.emptied_fd >= 0)
        close(queue.emptied_fd);
    jobserver_close(&server);
}

int parallel_start_background(pthread_t *thread, void *(*run)(void *), void *context) {
    sigset_t all;
    sigset_t previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    int problem = pthread_create(thread, NULL, run, context);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return problem;
}

#include "base/os/parallel.h"

#include "base/os/jobserver.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

// The right to run a task. The thread that starts the work has one, and each further thread borrows one.
typedef struct {
    unsigned most;
    Jobserver server; // without one, they are counted here
    pthread_mutex_t lock;
    pthread_cond_t changed;
    unsigned unused;
} Slots;

// Those of the tasks that this thread works for, which any tasks that they start share.
static _Thread_local Slots *current_slots;

typedef struct {
    atomic_size_t next;
    size_t count;
    ParallelTask *task;
    void *context;
    Slots *slots;
    atomic_uint threads;
    int emptied_fd; // with a server: wakes the threads that wait for a token
} Queue;

unsigned parallel_cpu_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}

static bool has_server(const Slots *slots) {
    return slots->server.fd >= 0;
}

static void add_unused(Slots *slots, unsigned count) {
    pthread_mutex_lock(&slots->lock);
    slots->unused += count;
    pthread_cond_broadcast(&slots->changed);
    pthread_mutex_unlock(&slots->lock);
}

// False once the queue, if there is one, is empty.
static bool take_unused(Slots *slots, const Queue *queue) {
    pthread_mutex_lock(&slots->lock);
    while (slots->unused == 0 && !(queue && queue->next >= queue->count))
        pthread_cond_wait(&slots->changed, &slots->lock);
    bool taken = slots->unused > 0;
    slots->unused -= taken;
    pthread_mutex_unlock(&slots->lock);
    return taken;
}

static bool run_next(Queue *queue) {
    size_t index = queue->next++;
    if (index + 1 == queue->count && has_server(queue->slots))
        eventfd_write(queue->emptied_fd, 1);
    else if (index + 1 == queue->count)
        add_unused(queue->slots, 0);
    if (index < queue->count)
        queue->task(queue->context, index);
    return index + 1 < queue->count;
}

static void *help(void *argument);

// Each thread starts one more, so that few wait for a slot. One that cannot be started only costs time.
static bool start_helper(pthread_t *helper, Queue *queue) {
    return queue->next + 1 < queue->count && ++queue->threads < queue->slots->most &&
           pthread_create(helper, NULL, help, queue) == 0;
}

static void *help(void *argument) {
    Queue *queue = argument;
    Slots *slots = current_slots = queue->slots;
    char token = 0;
    if (!(has_server(slots) ? jobserver_take(&token, &slots->server, queue->emptied_fd)
                            : take_unused(slots, queue)))
        return NULL;
    pthread_t helper;
    bool has_helper = start_helper(&helper, queue);
    if (has_server(slots)) {
        // A token goes back after each task, so that make's other jobs get their turn.
        for (bool more = true; more;
             more = more && jobserver_take(&token, &slots->server, queue->emptied_fd)) {
            more = run_next(queue);
            jobserver_give_back(&slots->server, token);
        }
    } else {
        while (run_next(queue)) {
        }
        add_unused(slots, 1);
    }
    if (has_helper)
        pthread_join(helper, NULL);
    return NULL;
}

static void run_queue(Slots *slots, size_t count, ParallelTask *task, void *context) {
    Queue queue = {.count = count,
                   .task = task,
                   .context = context,
                   .slots = slots,
                   .emptied_fd = has_server(slots) ? eventfd(0, EFD_CLOEXEC) : -1};
    pthread_t helper;
    bool has_helper = has_server(slots) == (queue.emptied_fd >= 0) && start_helper(&helper, &queue);
    while (run_next(&queue)) {
    }
    if (has_helper) {
        // The tasks that still run may have a use for this thread's slot.
        add_unused(slots, 1);
        pthread_join(helper, NULL);
        (void)take_unused(slots, NULL);
    }
    if (queue.emptied_fd >= 0)
        close(queue.emptied_fd);
}

static void run_with_slots(unsigned most, Jobserver server, size_t count, ParallelTask *task, void *context) {
    Slots slots = {most, server, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                   most > 0 ? most - 1 : 0};
    Slots *outer = current_slots;
    current_slots = &slots;
    run_queue(&slots, count, task, context);
    current_slots = outer;
}

void parallel_for(size_t count, unsigned threads, ParallelTask *task, void *context) {
    run_with_slots(threads, (Jobserver){.fd = -1}, count, task, context);
}

void parallel_jobs(size_t count, unsigned jobs, ParallelTask *task, void *context) {
    Jobserver server = {.fd = -1};
    if (count == 1) {
        task(context, 0);
    } else if (current_slots) {
        run_queue(current_slots, count, task, context);
    } else {
        if (jobs == 0 && jobserver_open(&server))
            jobs = server.slots;
        run_with_slots(jobs ? jobs : parallel_cpu_count(), server, count, task, context);
        jobserver_close(&server);
    }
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

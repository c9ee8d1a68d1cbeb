#include "base/os/parallel.h"

#include "base/bytes.h"
#include "base/os/jobserver.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

// The right to run a task. The thread that starts the work has one, and each further thread borrows one.
typedef struct {
    unsigned most;
    int unused_fd;    // counts those of this process
    Jobserver server; // make's, or closed
} Slots;

typedef struct {
    bool is_makes;
    char token;
} Slot;

// Those of the tasks that this thread works for, which any tasks that they start share.
static _Thread_local Slots *current_slots;

typedef struct {
    atomic_size_t next;
    size_t count;
    ParallelTask *task;
    void *context;
    Slots *slots;
    atomic_uint threads;
    int emptied_fd; // wakes the threads that wait for a slot
} Queue;

unsigned parallel_cpu_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}

// False once `stop_fd` can be read, or the server is broken. Either descriptor may be -1.
static bool take_slot(Slot *slot, const Slots *slots, int server_fd, int stop_fd) {
    for (;;) {
        struct pollfd watched[] = {
            {stop_fd, POLLIN, 0}, {slots->unused_fd, POLLIN, 0}, {server_fd, POLLIN, 0}};
        if ((poll(watched, COUNT_OF(watched), -1) < 0 && errno != EINTR) || watched[0].revents ||
            watched[2].revents & ~POLLIN)
            return false;
        // Another thread or process may be quicker.
        slot->is_makes = eventfd_read(slots->unused_fd, &(eventfd_t){0}) != 0;
        if (!slot->is_makes || (watched[2].revents && jobserver_take(&slot->token, &slots->server)))
            return true;
    }
}

static void give_back(const Slots *slots, Slot slot) {
    if (slot.is_makes)
        jobserver_give_back(&slots->server, slot.token);
    else
        eventfd_write(slots->unused_fd, 1);
}

static bool run_next(Queue *queue) {
    size_t index = queue->next++;
    if (index + 1 == queue->count && queue->emptied_fd >= 0)
        eventfd_write(queue->emptied_fd, 1);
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

// A slot goes back after each task, so that make's other jobs get their turn.
static void *help(void *argument) {
    Queue *queue = argument;
    Slots *slots = current_slots = queue->slots;
    pthread_t helper;
    bool has_helper = false;
    Slot slot;
    for (bool is_first = true, more = true;
         more && take_slot(&slot, slots, slots->server.fd, queue->emptied_fd); is_first = false) {
        has_helper |= is_first && start_helper(&helper, queue);
        more = run_next(queue);
        give_back(slots, slot);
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
                   .emptied_fd = slots->unused_fd >= 0 ? eventfd(0, EFD_CLOEXEC) : -1};
    pthread_t helper;
    bool has_helper = queue.emptied_fd >= 0 && start_helper(&helper, &queue);
    while (run_next(&queue)) {
    }
    if (has_helper) {
        // The tasks that still run may have a use for this thread's slot.
        Slot own = {0};
        give_back(slots, own);
        pthread_join(helper, NULL);
        (void)take_slot(&own, slots, -1, -1);
    }
    if (queue.emptied_fd >= 0)
        close(queue.emptied_fd);
}

static void run_with_slots(unsigned most, Jobserver server, size_t count, ParallelTask *task, void *context) {
    Slots slots = {
        most,
        most > 1 ? eventfd(server.fd >= 0 ? 0 : most - 1, EFD_CLOEXEC | EFD_NONBLOCK | EFD_SEMAPHORE) : -1,
        server};
    Slots *outer = current_slots;
    current_slots = &slots;
    run_queue(&slots, count, task, context);
    current_slots = outer;
    if (slots.unused_fd >= 0)
        close(slots.unused_fd);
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

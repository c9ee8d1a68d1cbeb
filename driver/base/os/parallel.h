// Running independent tasks on several threads.
#pragma once

#include <pthread.h>
#include <stddef.h>

typedef void ParallelTask(void *context, size_t index);

// The number of processors that this process may use.
unsigned parallel_cpu_count(void);

// Calls task(context, i) for each i below `count`, starting them in order, on at most `threads`
// threads, of which the caller is one. Returns when all are done.
void parallel_for(size_t count, unsigned threads, ParallelTask *task, void *context);
// The same for the user's -j. When that is 0, make's jobserver decides, or else the number of processors.
// A task may call this again, and then shares that limit.
void parallel_jobs(size_t count, unsigned jobs, ParallelTask *task, void *context);

// Like pthread_create, for a thread inside someone else's program: it takes none of the program's signals.
int parallel_start_background(pthread_t *thread, void *(*run)(void *), void *context);

// A thread runs a group to its end if it can. A group that waits is put aside, and once all have waited in
// vain, as many again are started, up to what the GPU holds.
#include "sim/residents.h"

#include <fenv.h>
#include <inttypes.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>

#include "base/os/clock.h"
#include "base/os/parallel.h"
#include "sim/observer.h"
#include "sim/schedule.h"

// In rounds in which a wave gave way. A group that has waited before is likely to wait again.
enum { FIRST_PATIENCE = 16, LATER_PATIENCE = 2 };

// To see whether a group only repeats itself costs more than a short step. One that keeps getting somewhere
// is looked at ever less often.
enum { STEPS_BETWEEN_LOOKS = 16 };

// A hang is when all groups repeat themselves, in this many rounds and for this many seconds.
enum { STALE_ROUNDS = 3, STALE_SECONDS = 1, STALE_SECONDS_WITH_HOST = 30 };

typedef struct {
    Dispatch *dispatch;
    unsigned threads;
    uint64_t capacity;    // in groups
    pthread_mutex_t lock; // for the rest
    pthread_cond_t changed;
    uint64_t started, resident, allowed;
    uint64_t stale;           // of the resident groups
    uint64_t fruitless_steps; // since a group ended or more were allowed
    Group *first_waiting, *last_waiting, *spare;
    bool lacks_memory;
    // A round ends when each group has been stale in it.
    uint64_t round, stale_groups, stale_rounds;
    double last_change;
    bool has_hung, stopped_when_full;
} Residents;

static uint64_t groups_that_fit(const Dispatch *dispatch) {
    uint32_t lds = dispatch->request->packet.lds_size;
    uint64_t in_unit = SIM_WAVES_PER_UNIT / dispatch->group_waves;
    if (lds > 0)
        in_unit = LESSER(in_unit, dispatch->sim->code.machine.lds_capacity / lds);
    return in_unit * GREATER(dispatch->sim->code.config.compute_units, 1);
}

static bool has_more_to_start(const Residents *residents) {
    const Dispatch *dispatch = residents->dispatch;
    // A random schedule shuffles each run of groups that fills the GPU.
    uint64_t shuffled =
        dispatch->sim->code.config.checks.shuffles ? residents->started % residents->capacity : 0;
    return !residents->lacks_memory && residents->started < dispatch->group_count &&
           residents->started - shuffled < dispatch->failed_group;
}

static void retire(Residents *residents, Group *group) {
    group->next = residents->spare;
    residents->spare = group;
    residents->resident--;
    residents->stale -= group->is_stale;
    residents->allowed -= residents->allowed > residents->threads;
    residents->fruitless_steps = 0;
    residents->stale_groups = residents->stale_rounds = 0;
    residents->round++;
}

static void put_aside(Residents *residents, Group *group) {
    group->next = NULL;
    *(residents->first_waiting ? &residents->last_waiting->next : &residents->first_waiting) = group;
    residents->last_waiting = group;
    if (++residents->fruitless_steps >= residents->resident) {
        residents->allowed =
            LESSER(GREATER(2 * residents->resident, residents->allowed), residents->capacity);
        residents->fruitless_steps = 0;
    }
}

// For when the GPU is full, and groups are left over.
static bool hangs(Residents *residents, Group *group, bool is_stale) {
    if (is_stale && group->stale_round != residents->round) {
        group->stale_round = residents->round;
        residents->stale_groups++;
    }
    if (is_stale && residents->stale_groups < residents->resident)
        return false;
    residents->stale_groups = 0;
    residents->round++;
    residents->stale_rounds = is_stale ? residents->stale_rounds + 1 : 0;
    if (residents->stale_rounds == 1)
        residents->last_change = monotonic_seconds();
    int patience = residents->dispatch->request->host_may_write ? STALE_SECONDS_WITH_HOST : STALE_SECONDS;
    return residents->stale_rounds >= STALE_ROUNDS && monotonic_seconds() - residents->last_change > patience;
}

static void report_hang(const Residents *residents, Group *group) {
    char cause[200];
    snprintf(cause, sizeof cause,
             "a GPU would hang: the %" PRIu64
             " work-groups that fit on the simulated one at once all wait, so the other %" PRIu64
             " never start; launch no more groups than fit",
             residents->resident, residents->dispatch->group_count - residents->started);
    Wave *wave = group_unfinished_wave(group);
    wave_fail(wave, wave->next, LAUNCH_TIMEOUT, cause);
    residents->dispatch->deadline = 0; // the others have nothing to add
}

// Groups that count their tries, or back off, do not repeat themselves.
static void explain_timeout(const Residents *residents) {
    const Dispatch *dispatch = residents->dispatch;
    if (residents->stopped_when_full && !residents->has_hung && dispatch->result.outcome == LAUNCH_TIMEOUT)
        (void)error_note(dispatch->err,
                         "only %" PRIu64 " of its %" PRIu64
                         " work-groups fit at once; if they wait for the others, a GPU would hang",
                         residents->capacity, dispatch->group_count);
}

// The groups that get somewhere have as much time together as those that do not, however few they are.
static unsigned patience_with(const Residents *residents, const Group *group) {
    if (residents->dispatch->failed_group != UINT64_MAX)
        return UINT_MAX; // only ending earns more time
    if (group->steps == 0)
        return FIRST_PATIENCE;
    uint64_t share = group->is_stale ? 1 : residents->resident / (residents->resident - residents->stale);
    return LATER_PATIENCE * (unsigned)share;
}

// Is called with the lock, and lets go of it meanwhile.
static void step(Residents *residents, Group *group) {
    unsigned patience = patience_with(residents, group);
    bool is_full = residents->resident == residents->capacity && has_more_to_start(residents);
    bool is_alone = !residents->first_waiting && group->steps > 0;
    pthread_mutex_unlock(&residents->lock);
    if (is_alone) // so it waits for another thread, or for the host
        sched_yield();
    GroupState state = group_step(group, patience);
    bool is_over = state == GROUP_ENDED || state == GROUP_FAILED;
    bool looks =
        !is_over && ++group->steps >= group->last_look + STEPS_BETWEEN_LOOKS +
                                          (group->is_stale ? 0 : group->last_look / STEPS_BETWEEN_LOOKS);
    bool is_stale = looks ? group_is_stale(group) : group->is_stale;
    group->last_look = looks ? group->steps : group->last_look;
    if (is_over)
        observers_end_group(group);
    pthread_mutex_lock(&residents->lock);
    if (state == GROUP_ENDED && residents->dispatch->failed_group != UINT64_MAX)
        dispatch_renew_grace(residents->dispatch);
    residents->stopped_when_full |= state == GROUP_FAILED && is_full;
    residents->stale = residents->stale - group->is_stale + is_stale;
    group->is_stale = is_stale;
    if (looks && hangs(residents, group, is_full && is_stale)) {
        report_hang(residents, group);
        residents->has_hung = true;
        observers_end_group(group);
        is_over = true;
    }
    (is_over ? retire : put_aside)(residents, group);
}

static void start_group(Residents *residents) {
    Dispatch *dispatch = residents->dispatch;
    uint64_t index = schedule_group(dispatch, residents->started++, residents->capacity);
    Group *group = residents->spare;
    if (group)
        residents->spare = group->next;
    residents->resident++;
    pthread_mutex_unlock(&residents->lock);
    group = group ? group : group_create(dispatch);
    bool has_started = group && group_start(group, index);
    pthread_mutex_lock(&residents->lock);
    if (has_started) {
        dispatch->result.waves += group->wave_count;
        step(residents, group);
        return;
    }
    residents->lacks_memory = true;
    dispatch->deadline = 0; // those that wait for this group would never end
    if (!group) {
        residents->resident--;
        return;
    }
    observers_end_group(group);
    retire(residents, group);
}

static void run_thread(void *context, size_t thread) {
    (void)thread;
    Residents *residents = context;
    // The caller may have set another rounding mode, or flushing.
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    pthread_mutex_lock(&residents->lock);
    while (residents->resident > 0 || has_more_to_start(residents)) {
        Group *waiting = residents->first_waiting;
        if (residents->resident < residents->allowed && has_more_to_start(residents)) {
            start_group(residents);
        } else if (waiting) {
            residents->first_waiting = waiting->next;
            step(residents, waiting);
        } else {
            pthread_cond_wait(&residents->changed, &residents->lock);
            continue;
        }
        // This thread takes the next group itself.
        if (residents->resident == 0 || residents->first_waiting != residents->last_waiting ||
            has_more_to_start(residents))
            pthread_cond_broadcast(&residents->changed);
    }
    pthread_mutex_unlock(&residents->lock);
    fesetenv(&callers);
}

bool residents_run(Dispatch *dispatch, unsigned threads) {
    uint64_t capacity = groups_that_fit(dispatch);
    threads = (unsigned)LESSER(threads, capacity);
    Residents residents = {.dispatch = dispatch,
                           .threads = threads,
                           .capacity = capacity,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER,
                           .allowed = threads,
                           .round = 1};
    parallel_for(threads, threads, run_thread, &residents);
    explain_timeout(&residents);
    for (Group *group; (group = residents.spare);) {
        residents.spare = group->next;
        for (size_t i = 0; i < CLASS_COUNT; i++)
            dispatch->result.instructions[i] += group->counts[i];
        group_destroy(group);
    }
    return !residents.lacks_memory;
}

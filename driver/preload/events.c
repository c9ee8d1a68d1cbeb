#include "preload/events.h"

#include <errno.h>
#include <time.h>

static Event *find_event(Driver *driver, uint32_t id) {
    return id < COUNT_OF(driver->events) && driver->events[id].exists ? &driver->events[id] : NULL;
}

int events_create(Driver *driver, struct kfd_ioctl_create_event_args *arguments) {
    pthread_mutex_lock(&driver->lock);
    uint32_t id = 1; // to a signal, 0 means no event
    while (find_event(driver, id))
        id++;
    bool fits = id < COUNT_OF(driver->events);
    if (fits)
        driver->events[id] = (Event){.exists = true,
                                     .type = arguments->event_type,
                                     .set_at = FIRST_EVENT_AGE,
                                     .resets_itself = arguments->auto_reset};
    pthread_mutex_unlock(&driver->lock);
    arguments->event_id = arguments->event_slot_index = arguments->event_trigger_data = id;
    arguments->event_page_offset = 1; // the caller brought the page, and tests only that this is not 0
    return fits ? 0 : ENOSPC;
}

static void mark_set(Driver *driver, Event *event) {
    event->signalled = true;
    event->set_at = ++driver->event_clock;
}

static void mark_reset(Driver *driver, Event *event) {
    (void)driver;
    event->signalled = false;
}

static void mark_destroyed(Driver *driver, Event *event) {
    (void)driver;
    event->exists = false;
}

static int change_event(Driver *driver, uint32_t id, void (*mark)(Driver *, Event *)) {
    pthread_mutex_lock(&driver->lock);
    Event *event = find_event(driver, id);
    if (event)
        mark(driver, event);
    pthread_mutex_unlock(&driver->lock);
    pthread_cond_broadcast(&driver->event_was_set);
    return event ? 0 : EINVAL;
}

int events_destroy(Driver *driver, uint32_t id) {
    return change_event(driver, id, mark_destroyed);
}

int events_set(Driver *driver, uint32_t id) {
    return change_event(driver, id, mark_set);
}

int events_reset(Driver *driver, uint32_t id) {
    return change_event(driver, id, mark_reset);
}

// False when there is none of that type.
static bool set_all(Driver *driver, uint32_t type, const struct kfd_event_data *data) {
    bool has_any = false;
    pthread_mutex_lock(&driver->lock);
    for (Event *event = driver->events; event < driver->events + COUNT_OF(driver->events); event++) {
        if (!event->exists || event->type != type)
            continue;
        mark_set(driver, event);
        event->data = *data;
        has_any = true;
    }
    pthread_mutex_unlock(&driver->lock);
    pthread_cond_broadcast(&driver->event_was_set);
    return has_any;
}

void events_interrupt(Driver *driver) {
    set_all(driver, KFD_IOC_EVENT_SIGNAL, &(struct kfd_event_data){0});
}

static uint32_t gpu_id_of(const Driver *driver, const Gpu *gpu) {
    return FIRST_GPU_ID + (uint32_t)(gpu - driver->gpus);
}

void events_raise_page_fault(Driver *driver, const Gpu *gpu, uint64_t address) {
    enum { PAGE = 4096 };
    set_all(driver, KFD_IOC_EVENT_MEMORY,
            &(struct kfd_event_data){.memory_exception_data = {.failure = {.NotPresent = 1},
                                                               .va = address / PAGE * PAGE,
                                                               .gpu_id = gpu_id_of(driver, gpu)}});
}

bool events_raise_reset(Driver *driver, const Gpu *gpu) {
    return set_all(
        driver, KFD_IOC_EVENT_HW_EXCEPTION,
        &(struct kfd_event_data){.hw_exception_data = {.reset_type = KFD_HW_EXCEPTION_WHOLE_GPU_RESET,
                                                       .reset_cause = KFD_HW_EXCEPTION_GPU_HANG,
                                                       .memory_lost = 1,
                                                       .gpu_id = gpu_id_of(driver, gpu)}});
}

// An event that was set during the wait counts, even when another sleeper has reset it since. So does one
// whose age is not what the caller saw last, which its first word tells unless that is 0.
static bool is_ready(const Event *event, const struct kfd_event_data *wanted, uint64_t since) {
    uint64_t age = event->type == KFD_IOC_EVENT_SIGNAL ? load_u64((const uint8_t *)wanted) : 0;
    return event->signalled || event->set_at > since || (age != 0 && age != event->set_at);
}

static void hand_over(struct kfd_event_data *wanted, Event *event) {
    if (event->type != KFD_IOC_EVENT_SIGNAL)
        memcpy(wanted, &event->data, offsetof(struct kfd_event_data, kfd_event_data_ext));
    else if (load_u64((const uint8_t *)wanted) != 0)
        memcpy(wanted, &event->set_at, sizeof event->set_at);
    event->signalled = event->signalled && !event->resets_itself;
}

static uint32_t check_events(Driver *driver, const struct kfd_ioctl_wait_events_args *wait, uint64_t since) {
    struct kfd_event_data *wanted = (void *)(uintptr_t)wait->events_ptr;
    uint32_t ready = 0;
    for (uint32_t i = 0; i < wait->num_events; i++) {
        const Event *event = find_event(driver, wanted[i].event_id);
        if (!event)
            return KFD_IOC_WAIT_RESULT_FAIL;
        ready += is_ready(event, &wanted[i], since);
    }
    if (ready < (wait->wait_for_all ? wait->num_events : 1))
        return KFD_IOC_WAIT_RESULT_TIMEOUT;
    for (uint32_t i = 0; i < wait->num_events; i++)
        if (is_ready(&driver->events[wanted[i].event_id], &wanted[i], since))
            hand_over(&wanted[i], &driver->events[wanted[i].event_id]);
    return KFD_IOC_WAIT_RESULT_COMPLETE;
}

static struct timespec time_after(uint32_t milliseconds) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    int64_t nanoseconds = time.tv_nsec + (int64_t)milliseconds * 1000000;
    return (struct timespec){time.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
}

int events_wait(Driver *driver, struct kfd_ioctl_wait_events_args *arguments) {
    struct timespec deadline = time_after(arguments->timeout);
    pthread_mutex_lock(&driver->lock);
    uint64_t since = driver->event_clock;
    while ((arguments->wait_result = check_events(driver, arguments, since)) == KFD_IOC_WAIT_RESULT_TIMEOUT &&
           pthread_cond_timedwait(&driver->event_was_set, &driver->lock, &deadline) == 0) {
    }
    pthread_mutex_unlock(&driver->lock);
    return arguments->wait_result == KFD_IOC_WAIT_RESULT_FAIL ? EIO : 0;
}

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
                                     .wakes_on_interrupt = arguments->event_type == KFD_IOC_EVENT_SIGNAL,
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

void events_interrupt(Driver *driver) {
    pthread_mutex_lock(&driver->lock);
    for (size_t i = 0; i < COUNT_OF(driver->events); i++)
        if (driver->events[i].wakes_on_interrupt)
            mark_set(driver, &driver->events[i]);
    pthread_mutex_unlock(&driver->lock);
    pthread_cond_broadcast(&driver->event_was_set);
}

// An event that was set during the wait counts, even when another sleeper has reset it since.
static uint32_t check_events(Driver *driver, const struct kfd_ioctl_wait_events_args *wait, uint64_t since) {
    const struct kfd_event_data *wanted = (const void *)(uintptr_t)wait->events_ptr;
    uint32_t ready = 0;
    for (uint32_t i = 0; i < wait->num_events; i++) {
        const Event *event = find_event(driver, wanted[i].event_id);
        if (!event)
            return KFD_IOC_WAIT_RESULT_FAIL;
        ready += event->signalled || event->set_at > since;
    }
    if (ready < (wait->wait_for_all ? wait->num_events : 1))
        return KFD_IOC_WAIT_RESULT_TIMEOUT;
    for (uint32_t i = 0; i < wait->num_events; i++)
        if (driver->events[wanted[i].event_id].resets_itself)
            driver->events[wanted[i].event_id].signalled = false;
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
           pthread_cond_clockwait(&driver->event_was_set, &driver->lock, CLOCK_MONOTONIC, &deadline) == 0) {
    }
    pthread_mutex_unlock(&driver->lock);
    return arguments->wait_result == KFD_IOC_WAIT_RESULT_FAIL ? EIO : 0;
}

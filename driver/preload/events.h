// The events on which ROCr's threads sleep until a signal changes.
#pragma once

#include "preload/driver.h"

int events_create(Driver *driver, struct kfd_ioctl_create_event_args *arguments);
int events_destroy(Driver *driver, uint32_t id);
int events_set(Driver *driver, uint32_t id);
int events_reset(Driver *driver, uint32_t id);
int events_wait(Driver *driver, struct kfd_ioctl_wait_events_args *arguments);
// A wave's interrupt. It wakes every sleeper, each of which then looks at its own signal.
void events_interrupt(Driver *driver);
// What the process as a whole is told, whichever queue was the cause.
void events_raise_page_fault(Driver *driver, const Gpu *gpu, uint64_t address);
// False when nobody listens.
bool events_raise_reset(Driver *driver, const Gpu *gpu);

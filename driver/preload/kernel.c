#include "preload/kernel.h"

#include "preload/cores.h"
#include "preload/events.h"
#include "preload/pageable.h"
#include "preload/report.h"

static void interrupt_host(void *driver) {
    events_interrupt(driver);
}

static bool find_pageable(SimRegion *region, uint64_t address, void *driver) {
    return pageable_find(region, driver, address);
}

static void report(void *driver, const Finding *finding) {
    report_finding(driver, finding);
}

static bool was_reported(void *driver, const FindingPlace *place) {
    return report_was_made(driver, place);
}

static void count(SandboxCounts *counts, const LaunchResult *result) {
    counts->launches++;
    counts->waves += result->waves;
    for (size_t i = 0; i < CLASS_COUNT; i++)
        counts->instructions += result->instructions[i];
}

bool kernel_run(LaunchResult *result, Queue *queue, const DispatchPacket *slot, uint64_t index, Error *err) {
    const SandboxSettings *settings = &queue->driver->sandbox.settings;
    CoreClaims claims = {0};
    SimDispatch dispatch = {.packet = *slot,
                            .packet_address = (uintptr_t)slot,
                            .queue_address = (uintptr_t)queue->header,
                            .id = index,
                            .threads = settings->threads
                                           ? settings->threads
                                           : cores_claim(&claims, sim_useful_threads(queue->gpu->sim, slot)),
                            .timeout_seconds = settings->timeout_seconds,
                            .host_may_write = true,
                            .cancelled = &queue->halted,
                            .on_interrupt = interrupt_host,
                            .report = report,
                            .was_reported = was_reported,
                            .find_memory = queue->gpu->target.xnack == FEATURE_ON ? find_pageable : NULL,
                            .context = queue->driver};
    bool ok = sim_dispatch(result, queue->gpu->sim, &dispatch, err);
    cores_release(&claims);
    count(queue->driver->counts, result);
    return ok;
}

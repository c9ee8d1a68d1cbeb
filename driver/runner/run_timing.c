#include "runner/run_timing.h"

#include <stdlib.h>

static int compare_seconds(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

bool timing_measure(Timing *timing, const Device *device, const LoadedKernel *kernel, const Launch *launch,
                    unsigned count, Error *err) {
    const DeviceInfo *info = device_info(device);
    double *seconds = calloc(count, sizeof *seconds);
    if (!seconds)
        return error_no_memory(err);
    bool ok = true;
    for (unsigned i = 0; ok && i < count; i++) {
        LaunchResult result;
        ok = kernel_run(&result, kernel, launch, err) || error_context(err, "repeat %u", i + 1);
        seconds[i] = info->is_gpu ? result.gpu_seconds : result.seconds;
    }
    if (ok) {
        qsort(seconds, count, sizeof *seconds, compare_seconds);
        *timing = (Timing){.launches = count,
                           .least = seconds[0],
                           .median = (seconds[(count - 1) / 2] + seconds[count / 2]) / 2,
                           .most = seconds[count - 1],
                           .simulated = info->simulated};
    }
    free(seconds);
    return ok;
}

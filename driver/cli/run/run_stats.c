#include "cli/run/run_stats.h"

#include "sim/sim.h"
#include <inttypes.h>
#include <stdio.h>

static uint64_t instruction_total(const LaunchResult *result) {
    uint64_t total = 0;
    for (InstructionClass i = 0; i < CLASS_COUNT; i++)
        total += result->instructions[i];
    return total;
}

static double instruction_rate(const LaunchResult *result) {
    return result->seconds > 0 ? (double)instruction_total(result) / result->seconds : 0;
}

void stats_print(const LaunchResult *result) {
    uint64_t total = instruction_total(result);
    printf("%-28s %14" PRIu64 "\n", "wave instructions", total);
    for (InstructionClass i = 0; i < CLASS_COUNT; i++) {
        uint64_t count = result->instructions[i];
        printf("  %-26s %14" PRIu64 " %5.1f%%\n", instruction_class_name(i), count,
               total ? 100.0 * (double)count / (double)total : 0);
    }
    printf("%-28s %14" PRIu64 "\n", "waves", result->waves);
    printf("%-28s %14.6f\n", "seconds to simulate", result->seconds);
    printf("%-28s %14.0f\n", "wave instructions per second", instruction_rate(result));
}

json_t *stats_json(const LaunchResult *result) {
    json_t *classes = json_object();
    for (InstructionClass i = 0; i < CLASS_COUNT; i++)
        json_object_set_new(classes, instruction_class_name(i),
                            json_integer((json_int_t)result->instructions[i]));
    return json_pack("{sI sI so sf}", "waves", (json_int_t)result->waves, "instructions",
                     (json_int_t)instruction_total(result), "classes", classes, "instructions_per_second",
                     instruction_rate(result));
}

void timing_print(const Timing *timing) {
    printf("%s of %u launch%s: median %.3f us, least %.3f us, most %.3f us\n",
           timing->simulated ? "simulator time" : "GPU time", timing->launches,
           timing->launches == 1 ? "" : "es", timing->median * 1e6, timing->least * 1e6, timing->most * 1e6);
    if (timing->simulated)
        puts("the device is simulated, so these times say nothing of a GPU's");
}

json_t *timing_json(const Timing *timing) {
    if (timing->launches == 0)
        return json_null();
    return json_pack("{sI sf sf sf}", "launches", (json_int_t)timing->launches, "median_seconds",
                     timing->median, "least_seconds", timing->least, "most_seconds", timing->most);
}

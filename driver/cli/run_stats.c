#include "run_stats.h"

#include <inttypes.h>
#include <stdio.h>

static uint64_t instruction_total(const LaunchResult *result) {
    uint64_t total = 0;
    for (InstructionClass i = 0; i < CLASS_COUNT; i++)
        total += result->simulated.instructions[i];
    return total;
}

static double instruction_rate(const LaunchResult *result) {
    return result->seconds > 0 ? (double)instruction_total(result) / result->seconds : 0;
}

void stats_print(const LaunchResult *result) {
    uint64_t total = instruction_total(result);
    printf("%-28s %14" PRIu64 "\n", "wave instructions", total);
    for (InstructionClass i = 0; i < CLASS_COUNT; i++) {
        uint64_t count = result->simulated.instructions[i];
        printf("  %-26s %14" PRIu64 " %5.1f%%\n", instruction_class_name(i), count,
               total ? 100.0 * (double)count / (double)total : 0);
    }
    printf("%-28s %14" PRIu64 "\n", "waves", result->simulated.waves);
    printf("%-28s %14.6f\n", "seconds to simulate", result->seconds);
    printf("%-28s %14.0f\n", "wave instructions per second", instruction_rate(result));
}

json_t *stats_json(const LaunchResult *result) {
    json_t *classes = json_object();
    for (InstructionClass i = 0; i < CLASS_COUNT; i++)
        json_object_set_new(classes, instruction_class_name(i),
                            json_integer((json_int_t)result->simulated.instructions[i]));
    return json_pack("{sI sI so sf}", "waves", (json_int_t)result->simulated.waves, "instructions",
                     (json_int_t)instruction_total(result), "classes", classes, "instructions_per_second",
                     instruction_rate(result));
}

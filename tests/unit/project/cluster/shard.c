#include "unit.h"

#include "project/cluster/shard.h"

#include <stdlib.h>

TEST(tasks_divide_the_cpus_of_their_node) {
    clearenv();
    assert_int_equal(shard_slurm_cpus(), 0);
    setenv("SLURM_CPUS_ON_NODE", "12", 1);
    assert_int_equal(shard_slurm_cpus(), 12);
    setenv("SLURM_GTIDS", "4,5,6", 1);
    assert_int_equal(shard_slurm_cpus(), 4);
    setenv("SLURM_CPUS_ON_NODE", "2", 1);
    assert_int_equal(shard_slurm_cpus(), 1);
}

TEST(cpus_per_task_comes_first) {
    clearenv();
    setenv("SLURM_CPUS_ON_NODE", "12", 1);
    setenv("SLURM_CPUS_PER_TASK", "5", 1);
    assert_int_equal(shard_slurm_cpus(), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tasks_divide_the_cpus_of_their_node),
        cmocka_unit_test(cpus_per_task_comes_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

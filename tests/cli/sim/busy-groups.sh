#!/bin/bash
# A group that works is not put aside as if it waited, and one that is still keeps its place among the faults.
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'END'
// If holders were put aside, each would wait its turn among 2,048 that spin.
kernel void merge(volatile global int *bins, int count) {
    volatile global int *lock = bins + count;
    if (get_local_id(0) % 64 == 0) {
        while (atomic_cmpxchg(lock, 0, 1) != 0)
            ;
        for (int i = 0; i < count; i++)
            bins[i]++;
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        atomic_xchg(lock, 0);
    }
}

// The last group faults while the others are put aside.
kernel void fault_late(volatile global int *bins, int count) {
    int group = get_group_id(0), last = get_num_groups(0) - 1, sum = 0;
    for (int i = 0; group < last && i < count; i++)
        sum += *bins;
    if (group == 90 || group == last)
        bins[5000] = sum;
}

kernel void spin_storing(volatile global int *bins, int count) {
    for (atomic_inc(bins); *bins < count;)
        bins[1] = 1;
}

// Without a plain load that gives way, each would spin for a second.
kernel void spin_plainly(global int *bins, int count) {
    atomic_inc(bins);
    for (int seen = 0; seen < count;)
        __asm volatile("global_load_dword %0, %1, off\n s_waitcnt 0" : "=&v"(seen) : "v"(bins));
}
END
hsacc_quiet -mcpu=gfx906 k.cl -o k.hsaco
head -c 2052 /dev/zero >zeros.bin

# launch KERNEL GROUPS ITEMS COUNT FLAG...
launch() {
    run "$HSACC" run --device=sim k.hsaco --kernel "$1" --global $(($2 * $3)) --local "$3" --timeout=60 \
        --arg inout:zeros.bin:bins.bin --arg "$4" "${@:5}"
}

for threads in -j1 -j2; do
    launch merge 2100 128 512 $threads
    expect_status 0
    expect_equal "$(od -An -v -t d4 -w4 -N2048 bins.bin | sort -u | tr -d ' ')" 4200
done
launch spin_plainly 1000 1 1000 -j1
expect_status 0
launch spin_storing 1000 1 1000 -j1
expect_status 0
for flag in -j1 --schedule=random; do
    launch fault_late 100 1 20000 $flag
    expect_status 1
    expect_stderr 'work-item \(90, 0, 0\)'
done

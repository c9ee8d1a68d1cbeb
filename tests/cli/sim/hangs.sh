#!/bin/bash
# Groups that wait for more than fit on the GPU are told that it would hang. A wait that ends is no hang.
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'END'
kernel void meet(global atomic_uint *arrivals, local int *room) {
    if (get_local_id(0) == 0) {
        atomic_fetch_add(arrivals, 1);
        while (atomic_load(arrivals) < get_num_groups(0))
            ;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
}

kernel void count_tries(global atomic_uint *arrivals, volatile local uint *tries) {
    atomic_fetch_add(arrivals, 1);
    for (*tries = 0; atomic_load(arrivals) < get_global_size(0);)
        ++*tries;
}

// All wait for the first group, which naps for 1.5 seconds. At each nap its registers are the same, and only LDS changes.
kernel void nap(global atomic_uint *is_done, local uint *naps) {
    if (get_group_id(0) == 0) {
        __asm volatile("1: s_mov_b64 s[20:21], 0\n ds_add_u32 %0, %1\n s_sleep 1\n s_memrealtime s[20:21]\n s_waitcnt 0\n"
                       "s_sub_u32 s20, s20, %2\n s_cmp_lt_u32 s20, 150000000\n s_cbranch_scc1 1b"
                       : : "v"(naps), "v"(1), "s"((uint)__builtin_amdgcn_s_memrealtime()) : "s20", "s21", "scc");
        atomic_store(is_done, 1);
    }
    while (!atomic_load(is_done))
        ;
}
END
hsacc_quiet -mcpu=gfx906 -cl-std=CL2.0 k.cl -o k.hsaco

# launch KERNEL GROUPS ITEMS LDS FLAG...
launch() {
    run "$HSACC" run --device=sim k.hsaco --kernel "$1" --global $(($2 * $3)) --local "$3" \
        --arg 'out:state.bin:uint[1]' --arg "local:$4" "${@:5}"
}

# The simulator has 64 compute units, each for 32 waves and 64 KiB of LDS.
while read -r fit items lds flag; do
    launch meet "$fit" "$items" "$lds" "$flag"
    expect_status 0
    launch meet $((fit + 3)) "$items" "$lds" "$flag"
    expect_status 1
    expect_stderr "kernel 'meet': a GPU would hang: the $fit work-groups that fit .* the other 3 never start"
    expect_count "$STDERR" 1 'would hang'
done <<'END'
512 256 4 -j2
192 64 20000 --schedule=random
END

launch count_tries 193 1 20000 --timeout=1
expect_status 1
expect_stderr 'did not finish within the timeout' 'only 192 of its 193 work-groups fit at once; .* would hang'

launch nap 193 1 20000 -j1
expect_status 0

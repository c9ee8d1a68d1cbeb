#!/bin/bash
# An aligned load of 8 or 16 bytes sees all of another thread's store, or none of it.
source "$(dirname "$0")/../lib.sh"

(($(nproc) > 1)) || skip "one processor runs one thread at a time"

cat >k.cl <<'END'
// Once both have started, group 0 stores equal words, and group 1 counts the loads whose words differ.
#define EXCHANGE(name, type, store, load, bank, step)                                                         \
    kernel void name(global uint *torn, global type *cells) {                                                 \
        uint offset = get_local_id(0) * step * sizeof(type), count = 0;                                       \
        uint4 buffer = {(uint)(ulong)cells, (ulong)cells >> 32 & 0xffff, 1024, 0x20000};                      \
        atomic_inc(torn + 1);                                                                                 \
        while (atomic_or(torn + 1, 0) < 128)                                                                  \
            ;                                                                                                 \
        for (uint round = 0; round < 30000; round++) {                                                        \
            type words = round;                                                                               \
            if (get_group_id(0) == 0)                                                                         \
                __asm volatile(store : : "v"(words), "v"(offset), "s"(cells), "s"(buffer));                   \
            else                                                                                              \
                __asm volatile(load "\n s_waitcnt 0" : "=&" bank(words) : "v"(offset), "s"(cells), "s"(buffer)); \
            count += any(words != words.x);                                                                   \
        }                                                                                                     \
        atomic_add(torn, count);                                                                              \
    }

#define OF_WORDS(n)                                                                                           \
    EXCHANGE(global##n, uint##n, "global_store_dwordx" #n " %1, %0, %2", "global_load_dwordx" #n " %0, %1, %2", "v", 1) \
    EXCHANGE(shared##n, uint##n, "global_store_dwordx" #n " %1, %0, %2", "global_load_dwordx" #n " %0, %1, %2", "v", 0) \
    EXCHANGE(scalar##n, uint##n, "global_store_dwordx" #n " %1, %0, %2", "s_load_dwordx" #n " %0, %2, 0", "s", 0) \
    EXCHANGE(buffer##n, uint##n, "buffer_store_dwordx" #n " %0, %1, %3, 0 offen", "buffer_load_dwordx" #n " %0, %1, %3, 0 offen", "v", 1)
OF_WORDS(2)
OF_WORDS(4)
END
hsacc_quiet -mcpu=gfx906 k.cl -o k.hsaco

for portable in 0 1; do
    for kernel in {global,shared,scalar,buffer}{2,4}; do
        HSACC_SIM_PORTABLE=$portable hsacc_ok run --device=sim -j2 k.hsaco --kernel $kernel --global 128 --local 64 \
            --arg 'out:torn.bin:uint[2]' --arg 'out:cells.bin:uint[256]'
        expect_equal "$kernel: $(number_at torn.bin 0 4) torn" "$kernel: 0 torn"
    done
done

// Kernels that lack a wait, unless FIXED is defined. Each is one statement of assembly, which the compiler
// adds no waits to. `in` holds zeros.

#if GENERATION >= 12
#define VECTOR(n) "s_wait_loadcnt " #n "\n"
#define LDS(n) "s_wait_dscnt " #n "\n"
#define SCALAR(n) "s_wait_kmcnt " #n "\n"
#define BOTH(vector, lds) "s_wait_loadcnt_dscnt " #vector " << 8 | " #lds "\n"
#define RETURNS " th:TH_ATOMIC_RETURN\n"
#else
#define VECTOR(n) "s_waitcnt vmcnt(" #n ")\n"
#define LDS(n) "s_waitcnt lgkmcnt(" #n ")\n"
#define SCALAR LDS
#define BOTH(vector, lds) "s_waitcnt vmcnt(" #vector ") lgkmcnt(" #lds ")\n"
#define RETURNS " glc\n"
#endif

#if GENERATION >= 10
#define EXEC(mask) "s_mov_b32 exec_lo, " #mask "\n"
#else
#define EXEC(mask) "s_mov_b64 exec, " #mask "\n"
#endif

#ifdef FIXED
#define CHOOSE(wrong, right) right
#else
#define CHOOSE(wrong, right) wrong
#endif

#define LOAD(to) "global_load_dword " #to ", %0, off\n"
#define LOAD_LDS(to) "ds_read_b32 " #to ", %1\n"
#define STORE "global_store_dword %0, %1, off\n"
#define USE(from) "v_mov_b32 v20, " #from "\n"

#define KERNEL(name, code)                                                                                   \
    __kernel void name(__global int *in) {                                                                   \
        __local int shared[64];                                                                              \
        uint i = get_local_id(0);                                                                            \
        shared[i] = 0;                                                                                       \
        __asm__ volatile(BOTH(0, 0) SCALAR(0) code BOTH(0, 0) SCALAR(0)                                      \
                         :                                                                                   \
                         : "v"(in + i), "v"(shared + i), "s"(in), "v"((int *)(shared + i))                   \
                         : "v10", "v11", "v20", "v21", "s20", "s21", "vcc", "memory");                       \
    }

KERNEL(no_wait, LOAD(v10) CHOOSE(, VECTOR(0)) USE(v10))
KERNEL(count_too_high, LOAD(v10) LOAD(v11) VECTOR(1) CHOOSE(USE(v11), USE(v10)))
KERNEL(wrong_counter, LOAD_LDS(v10) CHOOSE(VECTOR(0), LDS(0)) USE(v10))
KERNEL(combined, LOAD(v10) LOAD_LDS(v11) LOAD_LDS(v21) CHOOSE(BOTH(1, 0), BOTH(0, 1)) USE(v10) USE(v11))
KERNEL(overwritten, LOAD(v10) CHOOSE(, VECTOR(0)) "v_mov_b32 v10, 0\n")
KERNEL(two_queues, LOAD(v10) CHOOSE(LOAD_LDS(v10), LOAD(v10)))
KERNEL(scalar_order, "s_load_dword s20, %2, 0\n s_load_dword s21, %2, 4\n" CHOOSE(SCALAR(1), SCALAR(0)) USE(s20))
KERNEL(branch, "s_load_dword vcc_lo, %2, 0\n" CHOOSE(, SCALAR(0)) "s_cbranch_vccz 0\n")
KERNEL(atomic, "global_atomic_add v10, %0, %1, off" RETURNS CHOOSE(, VECTOR(0)) USE(v10))
KERNEL(flat, "flat_load_dword v10, %3\n" CHOOSE(VECTOR(0), BOTH(0, 0)) USE(v10))
KERNEL(stored, LOAD(v10) CHOOSE(, VECTOR(0)) "ds_write_b32 %1, v10\n")
KERNEL(lanes, EXEC(3) LOAD(v10) CHOOSE(EXEC(6), EXEC(12)) "v_mov_b32 v10, 0\n" EXEC(-1))
KERNEL(halves, CHOOSE("global_load_short_d16", "global_load_short_d16_hi") " v10, %0, off\n"
                                                                           "v_cvt_f32_f16 v20, v10\n")
// A counter holds 63, so the first of 64 loads has finished.
KERNEL(saturated, LOAD(v10) CHOOSE(".rept 62\n", ".rept 63\n") LOAD(v11) ".endr\n" USE(v10))

// Stores have a counter of their own from gfx10.
#if GENERATION >= 10
KERNEL(store_counted, LOAD(v10) STORE CHOOSE(VECTOR(1), VECTOR(0)) USE(v10))
#else
KERNEL(store_counted, LOAD(v10) STORE CHOOSE(VECTOR(2), VECTOR(1)) USE(v10))
#endif

#if GENERATION >= 11
KERNEL(dual, LOAD(v11) CHOOSE(, VECTOR(0)) "v_dual_mov_b32 v20, v10 :: v_dual_mov_b32 v21, v11\n")
#endif

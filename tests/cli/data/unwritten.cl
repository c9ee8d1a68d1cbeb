// Each kernel uses memory that nothing wrote, unless FIXED is defined. They run as two groups of 128.
#define KERNEL(name) kernel void name(global int *out)
#define L get_local_id(0)
#define G get_global_id(0)
#ifdef FIXED
#define EITHER(wrong, right) right
#else
#define EITHER(wrong, right) wrong
#endif
#define SYNC barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

KERNEL(half_a_tile) {
    local int tile[128];
    if (L < EITHER(64, 128))
        tile[L] = G;
    SYNC;
    out[G] = tile[127 - L];
}

KERNEL(one_past_the_data) {
    local float tile[129];
    tile[L] = G;
    EITHER(, tile[128] = 0);
    SYNC;
    out[G] = as_int(tile[L] + tile[L + 1]);
}

KERNEL(private_array) {
    int table[100];
    for (int i = 0; i < EITHER(50, 100); i++)
        table[i] = i * G;
    out[G] = table[L % 100] + 1;
}

KERNEL(accumulate) {
    out[G] = EITHER(out[G], 0) + L + 1;
}

KERNEL(counter) {
    local int count;
    EITHER(, count = 0);
    SYNC;
    out[G] = atomic_inc(&count);
}

KERNEL(decide) {
    local int flags[128];
    if (EITHER(L != 7, true))
        flags[L] = L % 2;
    SYNC;
    if (flags[127 - L] == 0)
        out[G] = 1;
}

typedef struct {
    char tag;
    long value;
    short3 place;
} Padded;

KERNEL(forgotten_field) {
    local Padded records[128];
    Padded own;
    own.tag = L;
    own.place.x = own.place.y = own.place.z = 2;
    EITHER(, own.value = G);
    records[L].tag = own.tag;
    records[L].place = own.place;
    EITHER(, records[L] = own);
    SYNC;
    if (G < 8)
        ((global Padded *)out)[G] = records[127 - L];
    if (G == 8)
        out[256] = records[L + 1].value * 3;
}

KERNEL(just_past_the_data) {
    local int tile[128];
    if (L < EITHER(127, 128))
        tile[L] = G;
    SYNC;
    out[G] = tile[127 - L];
}

kernel void record_without_data(global Padded *out) {
    local Padded records[8];
    if (L < EITHER(7, 8))
        records[L] = (Padded){1, G, 2};
    SYNC;
    if (G < 8)
        out[G] = records[7 - L];
}

KERNEL(uniform_branch) {
    local int counts[128];
    if (EITHER(L != 0, true))
        counts[L] = L + 3;
    SYNC;
    if (__builtin_amdgcn_readfirstlane(counts[0]) > 2)
        out[G] = 1;
}

KERNEL(never_selected) {
    local int tile[128];
    if (L < 64)
        tile[L] = L;
    SYNC;
    int is_odd = tile[L] == 1;
    out[G] = is_odd & (L < EITHER(65, 64));
}

KERNEL(unset_register) {
    int value;
    __asm__ volatile(EITHER("", "v_mov_b32 %0, 1") : "={v40}"(value));
    out[G] = value * 3;
}

__attribute__((noinline)) int use_stack(int fills, int index) {
    volatile int table[4];
    for (int i = 0; fills && i < 4; i++)
        table[i] = i;
    return table[index];
}

KERNEL(stale_stack) {
    out[G] = use_stack(1, L % 4);
    out[G] += use_stack(EITHER(0, 1), L % 4);
}

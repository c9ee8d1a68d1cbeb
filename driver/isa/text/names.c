#include "isa/text/names.h"

#include <stdio.h>

#include "base/bytes.h"
#include "base/text.h"

typedef struct {
    const char *name;
    const char *row;
} Alias;

// gfx8's plain integer additions are gfx9's carrying ones.
static const Alias gfx8_aliases[] = {
    {"v_add_u32", "v_add_co_u32"},   {"v_sub_u32", "v_sub_co_u32"},   {"v_subrev_u32", "v_subrev_co_u32"},
    {"v_addc_u32", "v_addc_co_u32"}, {"v_subb_u32", "v_subb_co_u32"}, {"v_subbrev_u32", "v_subbrev_co_u32"},
};

// clang-format off
static const Alias aliases[] = {
    {"v_accvgpr_read_b32", "v_mov_b32"}, {"v_accvgpr_write_b32", "v_mov_b32"}, {"v_accvgpr_mov_b32", "v_mov_b32"},
    {"v_mul_lo_i32", "v_mul_lo_u32"}, {"s_fmamk_f32", "s_fmaak_f32"},
    {"image_atomic_min_uint", "image_atomic_umin"}, {"image_atomic_max_uint", "image_atomic_umax"},
    {"image_atomic_min_int", "image_atomic_smin"}, {"image_atomic_max_int", "image_atomic_smax"},
    {"image_atomic_min_flt", "image_atomic_fmin"}, {"image_atomic_max_flt", "image_atomic_fmax"},
    {"image_atomic_add_uint", "image_atomic_add"}, {"image_atomic_sub_uint", "image_atomic_sub"},
    {"image_atomic_inc_uint", "image_atomic_inc"}, {"image_atomic_dec_uint", "image_atomic_dec"},
    {"v_madak_f32", "v_mad_f32"},        {"v_madmk_f32", "v_mad_f32"},
    {"v_fmaak_f32", "v_fma_f32"},        {"v_fmamk_f32", "v_fma_f32"},
    {"v_madak_f16", "v_mad_legacy_f16"}, {"v_madmk_f16", "v_mad_legacy_f16"},
    {"v_fmaak_f16", "v_fma_f16"},        {"v_fmamk_f16", "v_fma_f16"},
    {"v_rcp_iflag_f32", "v_rcp_f32"},    {"v_exp_legacy_f32", "v_exp_f32"}, {"v_log_legacy_f32", "v_log_f32"},

    {"v_add_co_ci_u32", "v_addc_co_u32"}, {"v_sub_co_ci_u32", "v_subb_co_u32"},
    {"v_subrev_co_ci_u32", "v_subbrev_co_u32"},
    {"v_mad_co_u64_u32", "v_mad_u64_u32"}, {"v_mad_co_i64_i32", "v_mad_i64_i32"},
    {"v_clz_i32_u32", "v_ffbh_u32"}, {"v_cls_i32", "v_ffbh_i32"}, {"v_ctz_i32_b32", "v_ffbl_b32"},
    {"v_cvt_floor_i32_f32", "v_cvt_flr_i32_f32"}, {"v_cvt_nearest_i32_f32", "v_cvt_rpi_i32_f32"},
    {"v_dot2acc_f32_f16", "v_dot2c_f32_f16"}, {"v_dot2acc_f32_bf16", "v_dot2c_f32_bf16"},

    {"s_add_co_u32", "s_add_u32"}, {"s_add_co_i32", "s_add_i32"}, {"s_add_co_ci_u32", "s_addc_u32"},
    {"s_sub_co_u32", "s_sub_u32"}, {"s_sub_co_i32", "s_sub_i32"}, {"s_sub_co_ci_u32", "s_subb_u32"},
    {"s_addk_co_i32", "s_addk_i32"},
    {"s_ctz_i32_b32", "s_ff1_i32_b32"},   {"s_ctz_i32_b64", "s_ff1_i32_b64"},
    {"s_clz_i32_u32", "s_flbit_i32_b32"}, {"s_clz_i32_u64", "s_flbit_i32_b64"},
    {"s_cls_i32", "s_flbit_i32"},         {"s_cls_i32_i64", "s_flbit_i32_i64"},
};

// What follows the unit in the name of an access. From gfx11 it ends in a type.
#define BY_WIDTH(name, row) {"atomic_" name "32", "atomic_" row}, {"atomic_" name "64", "atomic_" row "_x2"}
static const char *const units[] = {"flat_", "global_", "scratch_", "buffer_", "s_buffer_", "s_"};
static const Alias accesses[] = {
    {"load_b32", "load_dword"}, {"load_b64", "load_dwordx2"}, {"load_b96", "load_dwordx3"},
    {"load_b128", "load_dwordx4"}, {"load_b256", "load_dwordx8"}, {"load_b512", "load_dwordx16"},
    {"load_u8", "load_ubyte"}, {"load_i8", "load_sbyte"}, {"load_u16", "load_ushort"}, {"load_i16", "load_sshort"},
    {"load_d16_u8", "load_ubyte_d16"}, {"load_d16_hi_u8", "load_ubyte_d16_hi"},
    {"load_d16_i8", "load_sbyte_d16"}, {"load_d16_hi_i8", "load_sbyte_d16_hi"},
    {"load_d16_b16", "load_short_d16"}, {"load_d16_hi_b16", "load_short_d16_hi"},
    {"store_b32", "store_dword"}, {"store_b64", "store_dwordx2"}, {"store_b96", "store_dwordx3"},
    {"store_b128", "store_dwordx4"}, {"store_b8", "store_byte"}, {"store_b16", "store_short"},
    {"store_d16_hi_b8", "store_byte_d16_hi"}, {"store_d16_hi_b16", "store_short_d16_hi"},
    {"load_addtid_b32", "load_dword_addtid"}, {"store_addtid_b32", "store_dword_addtid"},
    BY_WIDTH("swap_b", "swap"), BY_WIDTH("cmpswap_b", "cmpswap"), BY_WIDTH("add_u", "add"), BY_WIDTH("sub_u", "sub"),
    BY_WIDTH("inc_u", "inc"), BY_WIDTH("dec_u", "dec"), BY_WIDTH("min_u", "umin"), BY_WIDTH("max_u", "umax"),
    BY_WIDTH("min_i", "smin"), BY_WIDTH("max_i", "smax"), BY_WIDTH("and_b", "and"), BY_WIDTH("or_b", "or"),
    BY_WIDTH("xor_b", "xor"), {"atomic_cmpswap_f32", "atomic_fcmpswap"},
    {"atomic_min_f32", "atomic_fmin"}, {"atomic_fmin_x2", "atomic_min_f64"},
    {"atomic_max_f32", "atomic_fmax"}, {"atomic_fmax_x2", "atomic_max_f64"},
    {"atomic_csub_u32", "atomic_csub"}, {"atomic_sub_clamp_u32", "atomic_csub"},
};

// Renames that run through a family. Each that fits is applied, in this order.
static const struct {
    const char *prefix, *part, *replacement;
} patterns[] = {
    {"v_", "_dual_", "_"},
    {"", "_num_", "_"},
    {"", "_d16_format_", "_format_d16_"},
    {"", "_d16_hi_format_", "_format_d16_hi_"},                    {"v_", "_nc_", "_"},
    {"v_", "_dx9_zero_", "_legacy_"},      {"v_", "_pk_rtz_", "_pkrtz_"},     {"v_", "_pk_norm_", "_pknorm_"},
    {"v_cmp", "_t_f", "_tru_f"},
    {"s_", "_not1_", "n2_"},               {"s_", "_not0_", "n1_"},
    {"ds_", "_load_", "_read_"},           {"ds_", "_store_", "_write_"},     {"ds_", "_storexchg_", "_wrxchg_"},
    {"ds_", "_2addr_stride64_", "2st64_"}, {"ds_", "_2addr_", "2_"},
};
// clang-format on

static void replace_part(char name[LONGEST_NAME], const char *part, const char *replacement) {
    const char *at = strstr(name, part);
    char changed[LONGEST_NAME];
    if (at && snprintf(changed, sizeof changed, "%.*s%s%s", (int)(at - name), name, replacement,
                       at + strlen(part)) < LONGEST_NAME)
        memcpy(name, changed, sizeof changed);
}

static const char *find_alias(const Alias *table, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (text_equal(table[i].name, name))
            return table[i].row;
    return NULL;
}

static const Opcode *resolve_access(const char *name) {
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const char *rest = text_after(name, units[i]);
        const char *row = rest ? find_alias(accesses, COUNT_OF(accesses), rest) : NULL;
        char renamed[LONGEST_NAME];
        if (row && snprintf(renamed, sizeof renamed, "%s%s", units[i], row) < LONGEST_NAME)
            return opcode_named(renamed);
    }
    return opcode_at(OP_unknown);
}

const Opcode *name_resolve(const char *mnemonic, unsigned generation) {
    const char *alias = generation == 8 ? find_alias(gfx8_aliases, COUNT_OF(gfx8_aliases), mnemonic) : NULL;
    const Opcode *opcode = opcode_named(alias ? alias : mnemonic);
    if (opcode->id != OP_unknown)
        return opcode;

    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "%s", mnemonic);
    for (size_t i = 0; generation >= 10 && i < COUNT_OF(patterns); i++)
        if (text_starts_with(name, patterns[i].prefix))
            replace_part(name, patterns[i].part, patterns[i].replacement);
    alias = find_alias(aliases, COUNT_OF(aliases), name);
    opcode = opcode_named(alias ? alias : name);
    return opcode->id != OP_unknown ? opcode : resolve_access(name);
}

const char *name_refused_part(const char *mnemonic) {
    static const Alias parts[] = {{"image_sample_c", "depth comparison"},
                                  {"image_gather4_c", "depth comparison"},
                                  {"image_gather4h", "horizontal gather"},
                                  {"image_get_lod", "levels of detail"},
                                  {"image_msaa_", "multisampling"},
                                  {"image_bvh", "ray tracing"},
                                  {"ds_bvh_", "ray tracing"}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (text_starts_with(mnemonic, parts[i].name))
            return parts[i].row;
    return NULL;
}

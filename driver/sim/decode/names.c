#include "sim/decode/names.h"

#include "base/text.h"
#include "sim/decode/bind.h"

#include <stdio.h>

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
    {"v_mul_lo_i32", "v_mul_lo_u32"},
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

// Renames that run through a family. Each that fits is applied, in this order.
static const struct {
    const char *prefix, *part, *replacement;
} patterns[] = {
    {"", "_num_", "_"},                    {"v_", "_nc_", "_"},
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

void name_resolve(char name[LONGEST_NAME], unsigned generation) {
    for (size_t i = 0; generation >= 10 && i < COUNT_OF(patterns); i++)
        if (text_starts_with(name, patterns[i].prefix))
            replace_part(name, patterns[i].part, patterns[i].replacement);
    const Alias *alias = generation == 8 ? FIND_ROW(gfx8_aliases, name) : NULL;
    if (alias || (alias = FIND_ROW(aliases, name)))
        snprintf(name, LONGEST_NAME, "%s", alias->row);
}

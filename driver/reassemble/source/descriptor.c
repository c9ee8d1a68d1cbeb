// A kernel descriptor's fields, by the names of the assembler's directives.

#include "reassemble/source/writer.h"

#include <inttypes.h>

typedef enum {
    GFX8 = 1 << 0,
    GFX9 = 1 << 1,
    GFX90A = 1 << 2,
    GFX94 = 1 << 3, // and gfx950
    GFX10 = 1 << 4,
    GFX11 = 1 << 5,
    GFX12 = 1 << 6,
    LATER = 1 << 7, // from gfx1250 on, and what the table of processors lacks
    ALL = LATER - 1,
    CDNA = GFX90A | GFX94,
    RDNA = GFX10 | GFX11 | GFX12,
    BUILT_IN_SCRATCH = GFX94 | GFX11 | GFX12,
} Family;

typedef enum {
    ALWAYS,
    UNLESS_ZERO, // its directive's default, so that an older assembler need not know it
    // These hold a number of blocks, less one.
    VGPR_BLOCKS,
    SGPR_BLOCKS,
    QUADS,
} Coding;

typedef struct {
    const char *name; // after ".amdhsa_"
    uint8_t word, shift, width;
    unsigned families;
    Coding coding;
} Field;

enum { LDS, SCRATCH, KERNARG, ENTRY = 4, RSRC3 = 11, RSRC1, RSRC2, PROPERTIES, WORD_COUNT = 16 };
enum { FLAT_SCRATCH_BIT = 5, PRELOAD_SHIFT = 16, PRELOAD_WIDTH = 7, SGPR_BLOCK = 8, MOST_SGPRS = 102 };

// The first three are also indexed by their word.
// clang-format off
static const Field fields[] = {
    {"group_segment_fixed_size",                     LDS,        0, 32, ALL | LATER,              ALWAYS},
    {"private_segment_fixed_size",                   SCRATCH,    0, 32, ALL | LATER,              ALWAYS},
    {"kernarg_size",                                 KERNARG,    0, 32, ALL | LATER,              ALWAYS},
    {"next_free_vgpr",                               RSRC1,      0,  6, ALL,                      VGPR_BLOCKS},
    {"next_free_sgpr",                               RSRC1,      6,  4, ALL & ~RDNA,              SGPR_BLOCKS},
    {"accum_offset",                                 RSRC3,      0,  6, CDNA,                     QUADS},
    {"user_sgpr_count",                              RSRC2,      1,  5, ALL,                      ALWAYS},
    {"user_sgpr_private_segment_buffer",             PROPERTIES, 0,  1, ALL & ~BUILT_IN_SCRATCH,  ALWAYS},
    {"user_sgpr_dispatch_ptr",                       PROPERTIES, 1,  1, ALL,                      ALWAYS},
    {"user_sgpr_queue_ptr",                          PROPERTIES, 2,  1, ALL,                      ALWAYS},
    {"user_sgpr_kernarg_segment_ptr",                PROPERTIES, 3,  1, ALL,                      ALWAYS},
    {"user_sgpr_dispatch_id",                        PROPERTIES, 4,  1, ALL,                      ALWAYS},
    {"user_sgpr_flat_scratch_init",                  PROPERTIES, 5,  1, ALL & ~BUILT_IN_SCRATCH,  ALWAYS},
    {"user_sgpr_private_segment_size",               PROPERTIES, 6,  1, ALL,                      ALWAYS},
    {"user_sgpr_kernarg_preload_length",             PROPERTIES, 16, 7, CDNA,                     UNLESS_ZERO},
    {"user_sgpr_kernarg_preload_offset",             PROPERTIES, 23, 9, CDNA,                     UNLESS_ZERO},
    {"wavefront_size32",                             PROPERTIES, 10, 1, RDNA,                     ALWAYS},
    {"uses_dynamic_stack",                           PROPERTIES, 11, 1, ALL,                      UNLESS_ZERO},
    {"system_sgpr_private_segment_wavefront_offset", RSRC2,      0,  1, ALL & ~BUILT_IN_SCRATCH,  ALWAYS},
    {"enable_private_segment",                       RSRC2,      0,  1, BUILT_IN_SCRATCH,         ALWAYS},
    {"system_sgpr_workgroup_id_x",                   RSRC2,      7,  1, ALL,                      ALWAYS},
    {"system_sgpr_workgroup_id_y",                   RSRC2,      8,  1, ALL,                      ALWAYS},
    {"system_sgpr_workgroup_id_z",                   RSRC2,      9,  1, ALL,                      ALWAYS},
    {"system_sgpr_workgroup_info",                   RSRC2,      10, 1, ALL,                      ALWAYS},
    {"system_vgpr_workitem_id",                      RSRC2,      11, 2, ALL,                      ALWAYS},
    {"float_round_mode_32",                          RSRC1,      12, 2, ALL,                      ALWAYS},
    {"float_round_mode_16_64",                       RSRC1,      14, 2, ALL,                      ALWAYS},
    {"float_denorm_mode_32",                         RSRC1,      16, 2, ALL,                      ALWAYS},
    {"float_denorm_mode_16_64",                      RSRC1,      18, 2, ALL,                      ALWAYS},
    {"dx10_clamp",                                   RSRC1,      21, 1, ALL & ~GFX12,             ALWAYS},
    {"round_robin_scheduling",                       RSRC1,      21, 1, GFX12,                    UNLESS_ZERO},
    {"ieee_mode",                                    RSRC1,      23, 1, ALL & ~GFX12,             ALWAYS},
    {"fp16_overflow",                                RSRC1,      26, 1, ALL & ~GFX8,              ALWAYS},
    {"workgroup_processor_mode",                     RSRC1,      29, 1, RDNA,                     ALWAYS},
    {"memory_ordered",                               RSRC1,      30, 1, RDNA,                     ALWAYS},
    {"forward_progress",                             RSRC1,      31, 1, RDNA,                     ALWAYS},
    {"tg_split",                                     RSRC3,      16, 1, CDNA,                     ALWAYS},
    {"shared_vgpr_count",                            RSRC3,      0,  4, GFX10 | GFX11,            UNLESS_ZERO},
    {"inst_pref_size",                               RSRC3,      4,  6, GFX11,                    UNLESS_ZERO},
    {"inst_pref_size",                               RSRC3,      4,  8, GFX12,                    UNLESS_ZERO},
    {"exception_fp_ieee_invalid_op",                 RSRC2,      24, 1, ALL,                      UNLESS_ZERO},
    {"exception_fp_denorm_src",                      RSRC2,      25, 1, ALL,                      UNLESS_ZERO},
    {"exception_fp_ieee_div_zero",                   RSRC2,      26, 1, ALL,                      UNLESS_ZERO},
    {"exception_fp_ieee_overflow",                   RSRC2,      27, 1, ALL,                      UNLESS_ZERO},
    {"exception_fp_ieee_underflow",                  RSRC2,      28, 1, ALL,                      UNLESS_ZERO},
    {"exception_fp_ieee_inexact",                    RSRC2,      29, 1, ALL,                      UNLESS_ZERO},
    {"exception_int_div_zero",                       RSRC2,      30, 1, ALL,                      UNLESS_ZERO},
};
// clang-format on

static Family family_of(const Target *target) {
    static const Family by_major[] = {[8] = GFX8, [9] = GFX9, [10] = GFX10, [11] = GFX11, [12] = GFX12};
    const Processor *p = target->processor;
    if (!p || p->major >= COUNT_OF(by_major) || !by_major[p->major] || (p->major == 12 && p->minor > 0))
        return LATER;
    return p->major == 9 && p->minor > 0        ? GFX94
           : p->major == 9 && p->stepping == 10 ? GFX90A
                                                : by_major[p->major];
}

static uint32_t word_of(const uint8_t *bytes, size_t word) {
    return load_u32(bytes + word * WORD_SIZE);
}

static uint32_t mask_of(const Field *field) {
    return (uint32_t)(((1ULL << field->width) - 1) << field->shift);
}

bool descriptor_preloads(const uint8_t *bytes) {
    return word_of(bytes, PROPERTIES) >> PRELOAD_SHIFT & ((1U << PRELOAD_WIDTH) - 1);
}

static unsigned vgpr_block(Family family, const uint8_t *bytes) {
    return (family & CDNA) || ((family & RDNA) && descriptor_is_wave32(bytes)) ? 8 : 4;
}

static bool has_flat_scratch(Family family, const uint8_t *bytes) {
    return (family & BUILT_IN_SCRATCH) || (word_of(bytes, PROPERTIES) >> FLAT_SCRATCH_BIT & 1);
}

// vcc, xnack_mask and flat_scratch take the top of a wave's SGPRs, each with those before it.
static unsigned special_sgprs(const Target *target, const uint8_t *bytes) {
    bool has_xnack =
        target->processor && (target->processor->flags & PROCESSOR_XNACK) && target->xnack != FEATURE_OFF;
    return has_flat_scratch(family_of(target), bytes) ? 6 : has_xnack ? 4 : 2;
}

// A count of registers is the highest that gives the descriptor's number of blocks.
static uint32_t value_of(const Field *field, const Target *target, const uint8_t *bytes) {
    uint32_t bits = (word_of(bytes, field->word) & mask_of(field)) >> field->shift;
    if (field->coding == VGPR_BLOCKS)
        return (bits + 1) * vgpr_block(family_of(target), bytes);
    if (field->coding == SGPR_BLOCKS)
        return (bits + 1) * SGPR_BLOCK - special_sgprs(target, bytes);
    return field->coding == QUADS ? (bits + 1) * 4 : bits;
}

void source_add_descriptor_directive(Buffer *out, const Target *target, const char *kernel,
                                     const uint8_t *bytes) {
    Family family = family_of(target);
    buffer_add_text(out, "\t.amdhsa_kernel ");
    add_name(out, kernel);
    buffer_add_char(out, '\n');
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++) {
        uint32_t value = value_of(field, target, bytes);
        if (field->coding == SGPR_BLOCKS && value > MOST_SGPRS)
            value = MOST_SGPRS;
        if ((field->families & family) && (value != 0 || field->coding != UNLESS_ZERO))
            buffer_printf(out, "\t\t.amdhsa_%s %" PRIu32 "\n", field->name, value);
    }
    // The first is required, though these processors give every wave all SGPRs.
    if (family & RDNA)
        buffer_printf(out, "\t\t.amdhsa_next_free_sgpr %d\n", MOST_SGPRS);
    else if (!(family & BUILT_IN_SCRATCH))
        buffer_printf(out, "\t\t.amdhsa_reserve_flat_scratch %d\n", has_flat_scratch(family, bytes));
    buffer_add_text(out, "\t.end_amdhsa_kernel\n");
}

static void write_macro_word(Buffer *out, Family family, unsigned word) {
    static const char *const after_name[] = {[ALWAYS] = "",
                                             [UNLESS_ZERO] = "",
                                             [VGPR_BLOCKS] = "-1)/\\vgpr_block",
                                             [SGPR_BLOCKS] = "+\\special_sgprs-1)/8",
                                             [QUADS] = "-1)/4"};
    buffer_printf(out, "\t.set .Lword, \\other_bits%u\n", word - RSRC3);
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++)
        if (field->word == word && (field->families & family))
            buffer_printf(out, "\tdescriptor_field %u, %u, %s.Lamdhsa_%s%s\n", field->shift, field->width,
                          *after_name[field->coding] ? "(" : "", field->name, after_name[field->coding]);
    buffer_add_text(out, "\t.long .Lword\n");
}

void write_descriptor_macros(Buffer *out, const Target *target) {
    buffer_add_text(
        out, "\n; For the descriptors that .amdhsa_kernel cannot give bit for bit. Each .Lamdhsa_ value\n"
             "; means what the directive of that name does.\n"
             "\t.macro descriptor_field shift, width, value\n"
             "\t.if (\\value) >> \\width\n"
             "\t.error \"a value of the kernel descriptor does not fit its field\"\n"
             "\t.endif\n"
             "\t.set .Lword, .Lword | ((\\value) << \\shift)\n"
             "\t.endm\n"
             "\t.macro descriptor_settings vgpr_block, special_sgprs, other_bits0, other_bits1, "
             "other_bits2, other_bits3\n");
    for (unsigned word = RSRC3; word <= PROPERTIES; word++)
        write_macro_word(out, family_of(target), word);
    buffer_add_text(out, "\t.endm\n");
}

static void write_words(Buffer *out, const uint8_t *bytes, size_t first, size_t end) {
    write_data(out, (Bytes){bytes + first * WORD_SIZE, (end - first) * WORD_SIZE});
}

void write_descriptor_fields(Buffer *out, const Target *target, const char *entry, const uint8_t *bytes) {
    Family family = family_of(target);
    uint32_t named[WORD_COUNT] = {0};
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++) {
        if (!(field->families & family))
            continue;
        buffer_printf(out, "\t.set .Lamdhsa_%s, %" PRIu32 "\n", field->name, value_of(field, target, bytes));
        named[field->word] |= mask_of(field);
    }
    for (unsigned word = LDS; word <= KERNARG; word++)
        buffer_printf(out, "\t.long .Lamdhsa_%s\n", fields[word].name);
    write_words(out, bytes, KERNARG + 1, ENTRY);
    buffer_printf(out, "\t.quad %s\n", entry);
    write_words(out, bytes, ENTRY + 2, RSRC3);
    buffer_printf(out, "\tdescriptor_settings %u, %u", vgpr_block(family, bytes),
                  special_sgprs(target, bytes));
    for (unsigned word = RSRC3; word <= PROPERTIES; word++)
        buffer_printf(out, ", 0x%" PRIx32, word_of(bytes, word) & ~named[word]);
    buffer_add_char(out, '\n');
    write_words(out, bytes, PROPERTIES + 1, WORD_COUNT);
}

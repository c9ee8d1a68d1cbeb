// Follows LLVM's model, so that the figure is the one in the compiler's own resource report.
#include "format/object/occupancy.h"

#include "format/object/descriptor.h"

// Both lists give the most SGPRs for 10 waves, for 9, and so on. More than the last costs one more wave.
static const uint8_t gfx6_sgprs[] = {48, 56, 64, 72, 80, 0};
static const uint8_t gfx8_sgprs[] = {80, 88, 100, 0};

typedef struct {
    uint8_t major, minor;
    uint8_t waves;             // per SIMD
    uint16_t vgprs;            // per lane of a SIMD, at the default wave size
    uint8_t vgpr_step;         // in which they are handed out
    uint8_t vgpr_unit;         // in which the descriptor counts them
    const uint8_t *sgpr_steps; // NULL where every wave has its own
    uint16_t lds_kb;           // per compute unit
    uint8_t simds;             // per compute unit; two units of 2 can pair up as a work-group processor
} Generation;

// A row holds from its version until the next.
static const Generation generations[] = {
    {6, 0, 10, 256, 4, 4, gfx6_sgprs, 32, 4}, {7, 0, 10, 256, 4, 4, gfx6_sgprs, 64, 4},
    {8, 0, 10, 256, 4, 4, gfx8_sgprs, 64, 4}, {9, 4, 8, 512, 8, 8, gfx8_sgprs, 64, 4},
    {9, 5, 8, 512, 8, 8, gfx8_sgprs, 160, 4}, {10, 1, 20, 1024, 8, 8, NULL, 64, 2},
    {10, 3, 16, 1024, 16, 8, NULL, 64, 2},    {12, 5, 16, 1024, 16, 16, NULL, 320, 4},
    {13, 1, 16, 1024, 16, 8, NULL, 96, 2},
};

enum { BARRIERS_PER_UNIT = 16, RSRC1_VGPR_MASK = 0x3f, RSRC1_PAIRED_UNITS = 1 << 29 };

static Generation generation_of(const Processor *processor) {
    // gfx90a is numbered among the older gfx9, but is built like gfx942.
    bool is_gfx90a = processor->major == 9 && processor->minor == 0 && processor->stepping == 10;
    unsigned minor = is_gfx90a ? 4 : processor->minor;
    Generation found = generations[0];
    for (size_t i = 0; i < COUNT_OF(generations); i++)
        if (generations[i].major < processor->major ||
            (generations[i].major == processor->major && generations[i].minor <= minor))
            found = generations[i];
    if (processor->flags & PROCESSOR_MORE_VGPRS) {
        found.vgprs += found.vgprs / 2;
        found.vgpr_step += found.vgpr_step / 2;
    }
    return found;
}

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t divide_up(uint64_t value, uint64_t divisor) {
    return (value + divisor - 1) / divisor;
}

// `width` is 2 for wave64 on a wave32 processor, where each VGPR takes the room of two.
static uint64_t waves_by_vgprs(const Generation *chip, uint64_t vgprs, unsigned width) {
    return chip->vgprs / width / align_up(vgprs > 0 ? vgprs : 1, chip->vgpr_step / width);
}

static uint64_t waves_by_sgprs(const Generation *chip, const Kernel *kernel) {
    if (!chip->sgpr_steps)
        return chip->waves;
    uint64_t waves = 10;
    for (const uint8_t *step = chip->sgpr_steps; *step && kernel->sgprs > *step; step++)
        waves--;
    return waves;
}

static uint64_t waves_per_group(const Kernel *kernel) {
    enum { LARGEST_GROUP = 1024 };
    uint64_t size = 1;
    for (size_t i = 0; i < 3; i++)
        size = least(size * kernel->required_group_size[i], LARGEST_GROUP);
    if (size == 0)
        size = kernel->max_group_size ? least(kernel->max_group_size, LARGEST_GROUP) : LARGEST_GROUP;
    return divide_up(size, kernel->wave_size == 32 ? 32 : 64);
}

// A kernel that runs at all has one wave.
static void apply_limit(Occupancy *occupancy, const char *limit, uint64_t waves) {
    waves = waves > 0 ? waves : 1;
    if (waves < occupancy->waves) {
        occupancy->waves = (unsigned)waves;
        occupancy->limit = limit;
    }
}

// A group's waves share one compute unit, or one pair of them, and only whole groups fit. Like LLVM 22,
// this does not round the LDS size up to the blocks in which the hardware hands it out.
static void apply_group_limits(Occupancy *occupancy, const Generation *chip, const Kernel *kernel,
                               uint64_t units) {
    uint64_t simds = chip->simds * units;
    uint64_t waves = waves_per_group(kernel);
    uint64_t groups = chip->waves * simds / waves;
    if (waves > 1)
        groups = least(groups, BARRIERS_PER_UNIT * units);
    apply_limit(occupancy, "group size", divide_up(groups * waves, simds));
    if (kernel->lds_size > 0) {
        groups = units * chip->lds_kb * 1024 / kernel->lds_size;
        apply_limit(occupancy, "lds", divide_up(groups * waves, simds));
    }
}

Occupancy occupancy_of(const Kernel *kernel, const CodeObject *object) {
    const Processor *processor = object->target.processor;
    if (!processor)
        return (Occupancy){.limit = ""};
    Generation chip = generation_of(processor);
    // With no descriptor, go by the metadata and by LLVM's default mode.
    Descriptor descriptor;
    Error unused;
    uint32_t rsrc1 =
        descriptor_read(&descriptor, object, kernel->symbol, &unused) ? descriptor.rsrc1 : RSRC1_PAIRED_UNITS;
    // gfx13's files do not record the mode.
    bool paired = chip.simds == 2 && (rsrc1 & RSRC1_PAIRED_UNITS || processor->major >= 13);
    unsigned width = processor->flags & PROCESSOR_WAVE32 && kernel->wave_size == 64 ? 2 : 1;

    Occupancy occupancy = {chip.waves, chip.waves, "hardware"};
    apply_limit(&occupancy, "vgprs", waves_by_vgprs(&chip, kernel->vgprs, width));
    apply_limit(&occupancy, "sgprs", waves_by_sgprs(&chip, kernel));
    apply_group_limits(&occupancy, &chip, kernel, paired ? 2 : 1);
    // LLVM asks for unused VGPRs to enforce amdgpu_waves_per_eu, and also up to a limit that something
    // else sets. So this comes last, and takes the blame only when it is lower.
    uint64_t asked = (uint64_t)((rsrc1 & RSRC1_VGPR_MASK) + 1) * chip.vgpr_unit / width;
    apply_limit(&occupancy, "vgprs", waves_by_vgprs(&chip, asked, width));
    return occupancy;
}

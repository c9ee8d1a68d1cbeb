#include "lint/code/chip.h"

#include "base/bytes.h"

// A row holds for a range of versions, as in the processor's name. The first that fits counts.
static const struct {
    unsigned first, last;
    ChipFamily family;
} families[] = {
    {0x800, 0x8ff, CHIP_GFX8},  {0x908, 0x908, CHIP_CDNA1}, {0x90a, 0x90a, CHIP_CDNA2},
    {0x900, 0x90f, CHIP_VEGA},  {0x940, 0x94f, CHIP_CDNA3}, {0x950, 0x95f, CHIP_CDNA4},
    {0xa00, 0xaff, CHIP_GFX10}, {0xb00, 0xbff, CHIP_GFX11}, {0xc00, 0xcff, CHIP_GFX12},
};

bool chip_for(Chip *chip, const Target *target) {
    const Processor *processor = target->processor;
    Target known = *target;
    Error unknown;
    // All of gfx8 has the instructions of the one member that is simulated.
    if (!processor || (processor->major == 8 && !target_parse(&known, "gfx803", &unknown)) ||
        !machine_for(&chip->machine, &known, &unknown))
        return false;
    unsigned version = (unsigned)(processor->major << 8 | processor->minor << 4 | processor->stepping);
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        if (version >= families[i].first && version <= families[i].last) {
            chip->family = families[i].family;
            return true;
        }
    }
    return false;
}

#include "format/target/processor.h"

#include "base/bytes.h"

#include <strings.h>

enum {
    XNACK = PROCESSOR_XNACK,
    SRAMECC = PROCESSOR_SRAMECC,
    WAVE32 = PROCESSOR_WAVE32,
    GENERIC = PROCESSOR_GENERIC,
    MORE_VGPRS = PROCESSOR_MORE_VGPRS,
};

static const Processor processors[] = {
    {"gfx600", 0x20, 6, 0, 0, 0, NULL, "tahiti", "Radeon HD 7970"},
    {"gfx601", 0x21, 6, 0, 1, 0, NULL, "pitcairn verde", "Radeon HD 7770, HD 7870"},
    {"gfx602", 0x3a, 6, 0, 2, 0, NULL, "hainan oland", "Radeon R7 240"},
    {"gfx700", 0x22, 7, 0, 0, 0, NULL, "kaveri", "A10-7400P"},
    {"gfx701", 0x23, 7, 0, 1, 0, NULL, "hawaii", "FirePro W9100, S9150"},
    {"gfx702", 0x24, 7, 0, 2, 0, NULL, "", "Radeon R9 290, R9 390"},
    {"gfx703", 0x25, 7, 0, 3, 0, NULL, "kabini mullins", "A4-5000"},
    {"gfx704", 0x26, 7, 0, 4, 0, NULL, "bonaire", "Radeon HD 7790, R7 260"},
    {"gfx705", 0x3b, 7, 0, 5, 0, NULL, "", ""},
    {"gfx801", 0x28, 8, 0, 1, XNACK, NULL, "carrizo", "FX-8800P"},
    {"gfx802", 0x29, 8, 0, 2, 0, NULL, "iceland tonga", "Radeon R9 285, R9 380"},
    {"gfx803", 0x2a, 8, 0, 3, 0, NULL, "fiji polaris10 polaris11", "Radeon R9 Nano, RX 480, RX 580"},
    {"gfx805", 0x3c, 8, 0, 5, 0, NULL, "tongapro", "FirePro S7150, W7100"},
    {"gfx810", 0x2b, 8, 1, 0, XNACK, NULL, "stoney", ""},
    {"gfx900", 0x2c, 9, 0, 0, XNACK, "gfx9-generic", "", "Radeon RX Vega 64, Instinct MI25"},
    {"gfx902", 0x2d, 9, 0, 2, XNACK, "gfx9-generic", "", "Ryzen 3 2200G, Ryzen 5 2400G"},
    {"gfx904", 0x2e, 9, 0, 4, XNACK, "gfx9-generic", "", ""},
    {"gfx906", 0x2f, 9, 0, 6, XNACK | SRAMECC, "gfx9-generic", "", "Radeon VII, Instinct MI50, MI60"},
    {"gfx908", 0x30, 9, 0, 8, XNACK | SRAMECC, NULL, "", "Instinct MI100"},
    {"gfx909", 0x31, 9, 0, 9, XNACK, "gfx9-generic", "", ""},
    {"gfx90a", 0x3f, 9, 0, 10, XNACK | SRAMECC, NULL, "", "Instinct MI210, MI250, MI250X"},
    {"gfx90c", 0x32, 9, 0, 12, XNACK, "gfx9-generic", "", "Ryzen 5 4600G, Ryzen 7 4700G"},
    // LLVM has dropped these two, but older toolchains and their files still name them.
    {"gfx940", 0x40, 9, 4, 0, XNACK | SRAMECC, NULL, "", ""},
    {"gfx941", 0x4b, 9, 4, 1, XNACK | SRAMECC, NULL, "", ""},
    {"gfx942", 0x4c, 9, 4, 2, XNACK | SRAMECC, "gfx9-4-generic", "", "Instinct MI300A, MI300X, MI325X"},
    {"gfx950", 0x4f, 9, 5, 0, XNACK | SRAMECC, "gfx9-4-generic", "", "Instinct MI350X, MI355X"},
    {"gfx1010", 0x33, 10, 1, 0, XNACK | WAVE32, "gfx10-1-generic", "", "Radeon RX 5700"},
    {"gfx1011", 0x34, 10, 1, 1, XNACK | WAVE32, "gfx10-1-generic", "", "Radeon Pro V520"},
    {"gfx1012", 0x35, 10, 1, 2, XNACK | WAVE32, "gfx10-1-generic", "", "Radeon RX 5500"},
    {"gfx1013", 0x42, 10, 1, 3, XNACK | WAVE32, "gfx10-1-generic", "", ""},
    {"gfx1030", 0x36, 10, 3, 0, WAVE32, "gfx10-3-generic", "", "Radeon RX 6800, RX 6900 XT, Pro W6800"},
    {"gfx1031", 0x37, 10, 3, 1, WAVE32, "gfx10-3-generic", "", "Radeon RX 6700 XT"},
    {"gfx1032", 0x38, 10, 3, 2, WAVE32, "gfx10-3-generic", "", "Radeon RX 6600"},
    {"gfx1033", 0x39, 10, 3, 3, WAVE32, "gfx10-3-generic", "", "Steam Deck"},
    {"gfx1034", 0x3e, 10, 3, 4, WAVE32, "gfx10-3-generic", "", "Radeon RX 6500 XT"},
    {"gfx1035", 0x3d, 10, 3, 5, WAVE32, "gfx10-3-generic", "", "Radeon 680M"},
    {"gfx1036", 0x45, 10, 3, 6, WAVE32, "gfx10-3-generic", "", ""},
    {"gfx1100", 0x41, 11, 0, 0, WAVE32 | MORE_VGPRS, "gfx11-generic", "", "Radeon RX 7900 XTX, Pro W7900"},
    {"gfx1101", 0x46, 11, 0, 1, WAVE32 | MORE_VGPRS, "gfx11-generic", "", "Radeon RX 7700 XT, RX 7800 XT"},
    {"gfx1102", 0x47, 11, 0, 2, WAVE32, "gfx11-generic", "", "Radeon RX 7600"},
    {"gfx1103", 0x44, 11, 0, 3, WAVE32, "gfx11-generic", "", "Radeon 780M"},
    {"gfx1150", 0x43, 11, 5, 0, WAVE32, "gfx11-generic", "", "Radeon 890M"},
    {"gfx1151", 0x4a, 11, 5, 1, WAVE32 | MORE_VGPRS, "gfx11-generic", "", "Radeon 8060S"},
    {"gfx1152", 0x55, 11, 5, 2, WAVE32, "gfx11-generic", "", "Radeon 860M"},
    {"gfx1153", 0x58, 11, 5, 3, WAVE32, "gfx11-generic", "", ""},
    {"gfx1154", 0x57, 11, 5, 4, WAVE32, "gfx11-generic", "", ""},
    {"gfx1170", 0x5d, 11, 7, 0, WAVE32, "gfx11-7-generic", "", ""},
    {"gfx1171", 0x5e, 11, 7, 1, WAVE32, "gfx11-7-generic", "", ""},
    {"gfx1172", 0x5c, 11, 7, 2, WAVE32, "gfx11-7-generic", "", ""},
    {"gfx1200", 0x48, 12, 0, 0, WAVE32 | MORE_VGPRS, "gfx12-generic", "", "Radeon RX 9060 XT"},
    {"gfx1201", 0x4e, 12, 0, 1, WAVE32 | MORE_VGPRS, "gfx12-generic", "", "Radeon RX 9070, RX 9070 XT"},
    // LLVM marks xnack "any" in gfx125x files, but refuses it in a target ID. It takes sramecc from LLVM 23.
    {"gfx1250", 0x49, 12, 5, 0, SRAMECC | WAVE32, "gfx12-5-generic", "", ""},
    // The first silicon, which lacks some instructions. It comes second, so that 12.5.0 means gfx1250.
    {"gfx1250-strict", 0xeb, 12, 5, 0, SRAMECC | WAVE32, NULL, "", ""},
    {"gfx1251", 0x5a, 12, 5, 1, SRAMECC | WAVE32, "gfx12-5-generic", "", ""},
    // LLVM 23 assumes MORE_VGPRS here, which its main branch has corrected.
    {"gfx1310", 0x50, 13, 1, 0, WAVE32, "gfx13-generic", "", ""},
    {"gfx9-generic", 0x51, 9, 0, 0, GENERIC | XNACK, NULL, "", ""},
    {"gfx9-4-generic", 0x5f, 9, 4, 0, GENERIC | XNACK | SRAMECC, NULL, "", ""},
    {"gfx10-1-generic", 0x52, 10, 1, 0, GENERIC | XNACK | WAVE32, NULL, "", ""},
    {"gfx10-3-generic", 0x53, 10, 3, 0, GENERIC | WAVE32, NULL, "", ""},
    {"gfx11-generic", 0x54, 11, 0, 0, GENERIC | WAVE32, NULL, "", ""},
    {"gfx11-7-generic", 0x62, 11, 7, 0, GENERIC | WAVE32, NULL, "", ""},
    {"gfx12-generic", 0x59, 12, 0, 0, GENERIC | WAVE32 | MORE_VGPRS, NULL, "", ""},
    {"gfx12-5-generic", 0x5b, 12, 5, 0, GENERIC | SRAMECC | WAVE32, NULL, "", ""},
    {"gfx13-generic", 0x63, 13, 1, 0, GENERIC | WAVE32, NULL, "", ""},
};

const Processor *processor_at(size_t index) {
    return index < COUNT_OF(processors) ? &processors[index] : NULL;
}

static bool has_word(const char *text, const char *word) {
    static const char separators[] = " ,";
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        if (length == strlen(word) && strncasecmp(text, word, length) == 0)
            return true;
        text += length;
    }
    return false;
}

const Processor *processor_by_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(processors); i++)
        if (has_word(processors[i].name, name) || has_word(processors[i].aliases, name))
            return &processors[i];
    return NULL;
}

const Processor *processor_by_product(const char *model) {
    if (strlen(model) < 4 || !strpbrk(model, "0123456789"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(processors); i++)
        if (has_word(processors[i].products, model))
            return &processors[i];
    return NULL;
}

const Processor *processor_by_mach(unsigned mach) {
    for (size_t i = 0; i < COUNT_OF(processors); i++)
        if (processors[i].mach == mach)
            return &processors[i];
    return NULL;
}

const Processor *processor_by_version(unsigned major, unsigned minor, unsigned stepping) {
    for (size_t i = 0; i < COUNT_OF(processors); i++) {
        const Processor *p = &processors[i];
        if (!(p->flags & PROCESSOR_GENERIC) && p->major == major && p->minor == minor &&
            p->stepping == stepping)
            return p;
    }
    return NULL;
}

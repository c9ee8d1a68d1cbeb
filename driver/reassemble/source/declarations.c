// What the source says about a symbol, besides where it is.

#include "reassemble/source/writer.h"

#include "base/text.h"
#include "format/object/demangle.h"

#include <inttypes.h>

static void write_directive(Buffer *out, const char *directive, const Symbol *symbol, const char *rest) {
    buffer_printf(out, "\t%s ", directive);
    add_name(out, symbol->name);
    buffer_printf(out, "%s\n", rest);
}

// .amdhsa_kernel copies the kernel's visibility, and then makes a default one protected.
bool source_directive_fits(const Outline *outline, const KernelDescriptor *descriptor) {
    if (descriptor->entry == NOWHERE || !descriptor_stands_alone(outline, descriptor))
        return false;
    const Symbol *own = &outline->symbols.items[descriptor->symbol];
    const Symbol *kernel = &outline->symbols.items[descriptor->entry];
    uint8_t made_visibility = own->elf.visibility == STV_DEFAULT ? STV_PROTECTED : own->elf.visibility;
    return kernel->section < own->section && own->elf.type == STT_OBJECT &&
           own->elf.size == DESCRIPTOR_SIZE && own->elf.binding == kernel->elf.binding &&
           kernel->elf.visibility == made_visibility;
}

static void write_attributes(Writer *writer, size_t index) {
    static const char *const visibilities[] = {
        [STV_INTERNAL] = ".internal", [STV_HIDDEN] = ".hidden", [STV_PROTECTED] = ".protected"};
    const Outline *outline = writer->outline;
    const Symbol *symbol = &outline->symbols.items[index];
    const KernelDescriptor *descriptor = writer->descriptor_of[index];
    uint8_t visibility =
        outline->symbols.items[descriptor && descriptor->as_directive ? descriptor->symbol : index]
            .elf.visibility;
    // The linker makes hidden symbols local.
    if (symbol->elf.binding != STB_LOCAL || (outline->object.linked && visibility == STV_HIDDEN))
        write_directive(writer->out, symbol->elf.binding == STB_WEAK ? ".weak" : ".globl", symbol, "");
    if (visibility != STV_DEFAULT)
        write_directive(writer->out, visibilities[visibility], symbol, "");
    if (symbol->elf.type == STT_FUNC || symbol->elf.type == STT_OBJECT)
        write_directive(writer->out, ".type", symbol,
                        symbol->elf.type == STT_FUNC ? ",@function" : ",@object");
}

static void write_heading(Writer *writer, size_t index) {
    const Outline *outline = writer->outline;
    const Symbol *symbol = &outline->symbols.items[index];
    const KernelDescriptor *descriptor = writer->descriptor_of[index];
    bool is_kernel = descriptor && descriptor->entry == index;
    buffer_add_char(writer->out, '\n');
    if (!is_kernel && symbol->elf.type != STT_FUNC)
        return;
    buffer_add_text(writer->out, is_kernel ? "; kernel " : "; function ");
    add_comment_text(writer->out, demangle(&writer->arena, symbol->elf.name));
    buffer_add_char(writer->out, '\n');
    const Processor *processor = outline->object.target.processor;
    if (is_kernel && processor && (processor->flags & PROCESSOR_WAVE32) && !outline->wave64 &&
        !descriptor_is_wave32(descriptor_bytes(outline, descriptor)))
        buffer_add_text(writer->out,
                        "; It runs as wave64, but the file is assembled as wave32: a lane mask is "
                        "named by its first register.\n");
}

void write_declaration(Writer *writer, size_t index) {
    const Symbol *symbol = &writer->outline->symbols.items[index];
    if (symbol->elf.type != STT_NOTYPE || symbol->elf.binding != STB_LOCAL)
        write_heading(writer, index);
    write_attributes(writer, index);
    if (symbol->elf.size > 0 && !symbol_ends_in_section(writer->outline, symbol))
        write_directive(writer->out, ".size", symbol,
                        arena_printf(&writer->arena, ", %" PRIu64, symbol->elf.size));
}

// The value of one that is still to be placed is its alignment, which .comm takes as a power of two.
void write_outside_symbols(Writer *writer) {
    SymbolRange range = outline_symbols_in(writer->outline, NOWHERE);
    for (size_t i = range.first; i < range.end; i++) {
        const Symbol *symbol = &writer->outline->symbols.items[i];
        const ElfSymbol *elf = &symbol->elf;
        write_attributes(writer, i);
        if (elf->section == SHN_COMMON)
            write_directive(writer->out, ".comm", symbol,
                            arena_printf(&writer->arena, ", %" PRIu64 ", %d", elf->size,
                                         elf->value ? __builtin_ctzll(elf->value) : 0));
        else if (elf->section == SHN_AMDGPU_LDS)
            write_directive(writer->out, ".amdgpu_lds", symbol,
                            arena_printf(&writer->arena, ", %" PRIu64 ", %" PRIu64, elf->size, elf->value));
        else if (elf->size > 0)
            write_directive(writer->out, ".size", symbol,
                            arena_printf(&writer->arena, ", %" PRIu64, elf->size));
        if (elf->section == SHN_ABS)
            write_directive(writer->out, ".set", symbol,
                            arena_printf(&writer->arena, ", 0x%" PRIx64, elf->value));
    }
}

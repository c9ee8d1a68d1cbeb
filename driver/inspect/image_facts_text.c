#include "inspect/image_facts.h"

#include "base/text.h"
#include "format/object/demangle.h"
#include "format/object/occupancy.h"
#include "options/known_flags.h"

// Names come from the file, and must not be able to drive the terminal or forge a line.
static void end_line(Buffer *out, size_t start) {
    while (out->size > start && out->data[out->size - 1] == ' ')
        buffer_truncate(out, out->size - 1);
    for (size_t i = start; i < out->size; i++)
        if (out->data[i] < ' ' || out->data[i] == 0x7f)
            out->data[i] = '?';
    buffer_add_char(out, '\n');
}

static void add_line(Buffer *out, const char *format, ...) PRINTF_LIKE(2);

static void add_line(Buffer *out, const char *format, ...) {
    size_t start = out->size;
    va_list args;
    va_start(args, format);
    buffer_vprintf(out, format, args);
    va_end(args);
    end_line(out, start);
}

static void add_arguments(Buffer *out, const Kernel *kernel) {
    add_line(out, "    arguments  %u bytes, aligned to %u", kernel->kernarg_size, kernel->kernarg_align);
    int kind_width = (int)strlen("KIND");
    for (size_t i = 0; i < kernel->argument_count; i++)
        if (strnlen(kernel->arguments[i].kind, 40) > (size_t)kind_width)
            kind_width = (int)strnlen(kernel->arguments[i].kind, 40);
    if (kernel->argument_count > 0)
        add_line(out, "      OFFSET  SIZE  %-*s  DECLARATION", kind_width, "KIND");
    for (size_t i = 0; i < kernel->argument_count; i++) {
        const KernelArgument *argument = &kernel->arguments[i];
        const char *space = argument->hidden ? "" : argument->address_space;
        add_line(out, "      %6u  %4u  %-*s  %s%s%s%s%s%s", argument->offset, argument->size, kind_width,
                 argument->kind, space, *space ? " " : "", argument->is_const ? "const " : "",
                 argument->type_name, *argument->type_name ? " " : "", argument->name);
    }
}

static void add_occupancy(Buffer *out, const Kernel *kernel, const CodeObject *object) {
    Occupancy occupancy = occupancy_of(kernel, object);
    if (occupancy.most_waves == 0)
        add_line(out, "    occupancy  not known for this processor");
    else
        add_line(out, "    occupancy  %u of %u waves per SIMD, limited by %s", occupancy.waves,
                 occupancy.most_waves, occupancy.limit);
}

static void add_kernel_heading(Buffer *out, Arena *arena, const char *kind, const char *symbol) {
    const char *readable = demangle(arena, symbol);
    buffer_add_char(out, '\n');
    add_line(out, "  %skernel %s", kind, readable);
    if (!text_equal(readable, symbol))
        add_line(out, "    symbol     %s", symbol);
}

static void add_kernel(Buffer *out, Arena *arena, const Kernel *kernel, const CodeObject *object) {
    static const char *const kinds[] = {
        [KERNEL_NORMAL] = "", [KERNEL_INIT] = "init ", [KERNEL_FINI] = "fini "};
    add_kernel_heading(out, arena, kinds[kernel->kind], kernel->name);
    add_line(out, "    registers  %u SGPRs, %u VGPRs%s", kernel->sgprs, kernel->vgprs,
             kernel->agprs > 0 ? arena_printf(arena, ", %u AGPRs", kernel->agprs) : "");
    add_line(out, "    spills     %u SGPRs, %u VGPRs", kernel->sgpr_spills, kernel->vgpr_spills);
    add_line(out, "    memory     %u bytes of LDS, %u bytes of scratch per work-item", kernel->lds_size,
             kernel->scratch_size);
    const uint32_t *required = kernel->required_group_size;
    add_line(out, "    groups     %s work-items, in waves of %u",
             required[0] ? arena_printf(arena, "%ux%ux%u", required[0], required[1], required[2])
                         : arena_printf(arena, "up to %u", kernel->max_group_size),
             kernel->wave_size);
    add_occupancy(out, kernel, object);
    if (kernel_uses_hostcall(kernel))
        add_line(out,
                 "    hostcall   yes: printf, assert or malloc may call the host, which needs PCIe atomics");
    if (kernel->uses_dynamic_stack)
        add_line(out, "    stack      dynamic: recursion or indirect calls need more scratch than is stated");
    add_arguments(out, kernel);
}

static void add_spirv(Buffer *out, const SpirvModule *module) {
    add_line(out, "  flavour   %s", spirv_flavour_name(module->flavour));
    add_line(out, "  version   %u.%u", module->version.major, module->version.minor);
    size_t start = out->size;
    buffer_add_text(out, "  needs    ");
    for (size_t i = 0; i < module->capability_count; i++)
        buffer_printf(out, "%s %s", i ? "," : "", spirv_capability_name(module->capabilities[i]).text);
    for (size_t i = 0; i < module->extensions.count; i++)
        buffer_printf(out, ", %s", module->extensions.items[i]);
    end_line(out, start);
    for (size_t i = 0; i < module->constant_count; i++) {
        const SpirvConstant *constant = &module->constants[i];
        add_line(out, "  constant  %u: %s %s%s= %s", constant->id, spirv_constant_type(constant).text,
                 constant->name, *constant->name ? " " : "", spirv_constant_value(constant).text);
    }
    Arena arena = {0};
    for (size_t i = 0; i < module->kernels.count; i++)
        add_kernel_heading(out, &arena, "", module->kernels.items[i]);
    if (module->kernels.count == 0)
        add_line(out, "  no kernels");
    out->failed |= arena.failed;
    arena_free(&arena);
}

static void add_heading(Buffer *out, const ImageFacts *facts) {
    const Image *image = facts->image;
    const ImageGroup *group = facts->group;
    size_t start = out->size;
    buffer_add_text(out, facts->file);
    if (*group->place)
        buffer_printf(out, " (%s)", group->place);
    buffer_printf(out, ": %s%s%s", target_id(&image->target).text, *image->target.name ? ", " : "",
                  image_kind_name(image->kind));
    if (image->kind == IMAGE_CODE_OBJECT)
        buffer_printf(out, " v%u%s", image->object.version, image->object.linked ? "" : ", relocatable");
    buffer_printf(out, ", %zu bytes", image->bytes.size);
    if (group->compression)
        buffer_printf(out, ", in a %s bundle v%u", group->compression, group->compression_version);
    end_line(out, start);
}

static void add_verdicts(Buffer *out, const ImageFacts *facts) {
    const Questions *questions = facts->questions;
    if (questions->device)
        add_line(out, "  %s for %s: %s", facts->chosen ? "chosen" : "refused",
                 target_id(questions->device).text, buffer_text(&facts->verdict));
    if (facts->refusals.count > 0)
        add_line(out, "  HIP cannot load it:");
    for (size_t i = 0; i < facts->refusals.count; i++)
        add_line(out, "    %s", facts->refusals.items[i]);
    if (questions->runtime)
        add_line(out, "  %s %s load it%s", questions->runtime->name, facts->problems.count ? "cannot" : "can",
                 facts->problems.count ? ":" : "");
    for (size_t i = 0; i < facts->problems.count; i++)
        add_line(out, "    %s", facts->problems.items[i]);
}

static void add_record(Buffer *out, const ImageFacts *facts) {
    const Record *record = &facts->record;
    if (facts->record_damage.size > 0)
        add_line(out, "  %s", buffer_text(&facts->record_damage));
    if (!record->present)
        return;
    Arena arena = {0};
    for (size_t i = 0; i < record->components.count; i++)
        add_line(out, "  %-9s %s %s", i == 0 ? "toolchain" : "", record->components.items[i].name,
                 record_describe(&arena, &record->components.items[i]));
    arena_free(&arena);
    add_line(out, "  rebuild   %s", buffer_text(&facts->command));
    const char *untrusted = known_flags_find_untrusted(&record->flags);
    if (untrusted)
        add_line(out, "            check '%s' first: some flags write files or load code", untrusted);
}

void image_facts_add_text(Buffer *out, const ImageFacts *facts) {
    add_heading(out, facts);
    if (facts->image->mislabelled)
        add_line(out, "  mislabelled: its entry is named '%s', and HIP goes by that name",
                 facts->image->entry);
    add_verdicts(out, facts);
    if (!facts->questions->with_kernels)
        return;
    const Metadata *metadata = &facts->metadata;
    if (*facts->image->entry)
        add_line(out, "  entry     %s", facts->image->entry);
    if (metadata->compiler && *metadata->compiler)
        add_line(out, "  compiler  %s", metadata->compiler);
    add_record(out, facts);
    if (facts->spirv.words)
        add_spirv(out, &facts->spirv);
    if (facts->image->kind == IMAGE_CODE_OBJECT && metadata->kernel_count == 0)
        add_line(out, "  %s", metadata->present ? "no kernels" : "no metadata, so no kernel can be listed");
    for (size_t i = 0; i < metadata->kernel_count; i++) {
        Arena arena = {0};
        add_kernel(out, &arena, &metadata->kernels[i], &facts->image->object);
        out->failed |= arena.failed;
        arena_free(&arena);
    }
}

#include "inspect/image_facts.h"

#include "base/json.h"
#include "format/object/demangle.h"
#include "format/object/occupancy.h"

static json_t *argument_json(const KernelArgument *argument) {
    return json_pack("{so so so so so sI sI sb sb}", "name", json_text_unless_empty(argument->name), "type",
                     json_text_unless_empty(argument->type_name), "kind", json_text(argument->kind),
                     "address_space", json_text_unless_empty(argument->address_space), "access",
                     json_text_unless_empty(argument->access), "offset", (json_int_t)argument->offset, "size",
                     (json_int_t)argument->size, "const", argument->is_const, "hidden", argument->hidden);
}

static void set_numbers(json_t *object, const Kernel *kernel) {
    const struct {
        const char *key;
        uint32_t value;
    } numbers[] = {
        {"sgprs", kernel->sgprs},
        {"vgprs", kernel->vgprs},
        {"agprs", kernel->agprs},
        {"sgpr_spills", kernel->sgpr_spills},
        {"vgpr_spills", kernel->vgpr_spills},
        {"lds", kernel->lds_size},
        {"scratch", kernel->scratch_size},
        {"wave_size", kernel->wave_size},
        {"max_group_size", kernel->max_group_size},
        {"kernarg_size", kernel->kernarg_size},
        {"kernarg_align", kernel->kernarg_align},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        json_object_set_new(object, numbers[i].key, json_integer(numbers[i].value));
}

static json_t *kernel_json(const Kernel *kernel, const CodeObject *code_object) {
    static const char *const kinds[] = {
        [KERNEL_NORMAL] = "normal", [KERNEL_INIT] = "init", [KERNEL_FINI] = "fini"};
    Arena arena = {0};
    json_t *object = json_pack("{so so ss so}", "name", json_text(kernel->name), "demangled_name",
                               json_text(demangle(&arena, kernel->name)), "kind", kinds[kernel->kind],
                               "language", json_text_unless_empty(kernel->language));
    arena_free(&arena);
    set_numbers(object, kernel);
    const uint32_t *size = kernel->required_group_size;
    json_object_set_new(
        object, "required_group_size",
        size[0] ? json_pack("[III]", (json_int_t)size[0], (json_int_t)size[1], (json_int_t)size[2])
                : json_null());
    Occupancy occupancy = occupancy_of(kernel, code_object);
    json_object_set_new(object, "occupancy",
                        occupancy.most_waves == 0
                            ? json_null()
                            : json_pack("{si si ss}", "waves", (int)occupancy.waves, "most_waves",
                                        (int)occupancy.most_waves, "limit", occupancy.limit));
    json_object_set_new(object, "uses_hostcall", json_boolean(kernel_uses_hostcall(kernel)));
    json_object_set_new(object, "uses_dynamic_stack", json_boolean(kernel->uses_dynamic_stack));
    json_t *arguments = json_array();
    for (size_t i = 0; i < kernel->argument_count; i++)
        json_array_append_new(arguments, argument_json(&kernel->arguments[i]));
    json_object_set_new(object, "arguments", arguments);
    return object;
}

static json_t *spirv_json(const SpirvModule *module) {
    json_t *capabilities = json_array(), *constants = json_array(), *kernels = json_array();
    for (size_t i = 0; i < module->capability_count; i++)
        json_array_append_new(capabilities, json_text(spirv_capability_name(module->capabilities[i]).text));
    for (size_t i = 0; i < module->constant_count; i++) {
        const SpirvConstant *constant = &module->constants[i];
        json_array_append_new(constants, json_pack("{sI so ss ss}", "id", (json_int_t)constant->id, "name",
                                                   json_text_unless_empty(constant->name), "type",
                                                   spirv_constant_type(constant).text, "default",
                                                   spirv_constant_value(constant).text));
    }
    Arena arena = {0};
    for (size_t i = 0; i < module->kernels.count; i++) {
        const char *name = module->kernels.items[i];
        json_array_append_new(kernels, json_pack("{so so}", "name", json_text(name), "demangled_name",
                                                 json_text(demangle(&arena, name))));
    }
    arena_free(&arena);
    return json_pack("{ss so so so so so}", "flavour", spirv_flavour_name(module->flavour), "version",
                     json_sprintf("%u.%u", module->version.major, module->version.minor), "capabilities",
                     capabilities, "extensions", json_text_array(&module->extensions), "constants", constants,
                     "kernels", kernels);
}

static void set_verdicts(json_t *object, const ImageFacts *facts) {
    static const char *const fits[] = {[FIT_NONE] = "none",
                                       [FIT_AFTER_COMPILE] = "needs_compile",
                                       [FIT_GENERIC] = "generic",
                                       [FIT_EXACT] = "exact"};
    const Questions *questions = facts->questions;
    if (questions->device)
        json_object_set_new(object, "for",
                            json_pack("{ss sb ss so so}", "device", target_id(questions->device).text,
                                      "chosen", facts->chosen, "fit", fits[facts->fit], "reason",
                                      json_text(buffer_text(&facts->verdict)), "problems",
                                      json_text_array(&facts->refusals)));
    if (questions->runtime)
        json_object_set_new(object, "runtime",
                            json_pack("{ss sb so}", "name", questions->runtime->name, "loads",
                                      facts->problems.count == 0, "problems",
                                      json_text_array(&facts->problems)));
}

json_t *image_facts_json(const ImageFacts *facts) {
    const Image *image = facts->image;
    const ImageGroup *group = facts->group;
    bool is_code = image->kind == IMAGE_CODE_OBJECT;
    json_t *object = json_pack("{so so sI so ss so so sb sI sb so}", "file", json_text(facts->file), "place",
                               json_text(group->place), "group", (json_int_t)group->index, "entry",
                               json_text(image->entry), "kind", image_kind_name(image->kind), "target",
                               json_text_unless_empty(target_id(&image->target).text), "code_object_version",
                               is_code ? json_integer(image->object.version) : json_null(), "linked",
                               is_code && image->object.linked, "size", (json_int_t)image->bytes.size,
                               "mislabelled", image->mislabelled, "compression",
                               group->compression ? json_pack("{ss si}", "method", group->compression,
                                                              "version", (int)group->compression_version)
                                                  : json_null());
    set_verdicts(object, facts);
    if (!facts->questions->with_kernels)
        return object;
    json_t *kernels = json_array();
    for (size_t i = 0; i < facts->metadata.kernel_count; i++)
        json_array_append_new(kernels, kernel_json(&facts->metadata.kernels[i], &image->object));
    json_object_set_new(object, "compiler", json_text_unless_empty(facts->metadata.compiler));
    json_object_set_new(object, "record", facts->record.present ? record_json(&facts->record) : json_null());
    json_object_set_new(object, "rebuild", json_text_unless_empty(buffer_text(&facts->command)));
    json_object_set_new(object, "kernels", kernels);
    json_object_set_new(object, "spirv", facts->spirv.words ? spirv_json(&facts->spirv) : json_null());
    return object;
}

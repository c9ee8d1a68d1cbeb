#include "inspect/image_facts.h"

#include "format/runtime/loadable.h"
#include "record/rebuild_command.h"

static void judge_fit(ImageFacts *facts, const Image *chosen, const Target *device) {
    static const char *const fits[] = {[FIT_NONE] = "",
                                       [FIT_AFTER_COMPILE] = "it is SPIR-V, and needs a compile first",
                                       [FIT_GENERIC] = "its family covers this processor",
                                       [FIT_EXACT] = "it is for this processor"};
    facts->chosen = facts->image == chosen;
    facts->fit = select_fit(facts->image, device).kind;
    if (facts->chosen)
        buffer_add_text(&facts->verdict, fits[facts->fit]);
    else
        select_explain(&facts->verdict, facts->image, chosen, device);
}

// A record that cannot be read does not keep the kernels from being listed.
static void gather_record(ImageFacts *facts) {
    Error err;
    if (!record_read(&facts->record, facts->image->bytes, &err))
        buffer_add_text(&facts->record_damage, err.message);
    else if (facts->record.present)
        rebuild_command_add(&facts->command, &facts->record, facts->group);
}

bool image_facts_gather(ImageFacts *facts, const char *file, const ImageGroup *group, const Image *image,
                        const Image *chosen, const Questions *questions, Error *err) {
    *facts = (ImageFacts){.file = file, .group = group, .image = image, .questions = questions};
    if (questions->device)
        judge_fit(facts, chosen, questions->device);
    bool wants_metadata = questions->with_kernels && image->kind == IMAGE_CODE_OBJECT;
    bool wants_spirv = questions->with_kernels && image->kind == IMAGE_SPIRV;
    bool wants_refusals = facts->chosen && !questions->runtime && image->kind == IMAGE_CODE_OBJECT;
    if ((wants_refusals && !loadable_list(&facts->refusals, &image->object, err)) ||
        (wants_spirv && !spirv_read(&facts->spirv, image->bytes, err)) ||
        (wants_metadata && !metadata_read(&facts->metadata, &image->object, err)) ||
        (questions->runtime && !runtime_check(&facts->problems, questions->runtime, group, image, err)))
        return *image->entry ? error_context(err, "entry '%s'", image->entry) : false;
    if (wants_metadata)
        gather_record(facts);
    return buffer_check(&facts->verdict, err) && buffer_check(&facts->command, err);
}

void image_facts_free(ImageFacts *facts) {
    metadata_free(&facts->metadata);
    spirv_free(&facts->spirv);
    record_free(&facts->record);
    buffer_free(&facts->command);
    buffer_free(&facts->record_damage);
    buffer_free(&facts->verdict);
    strlist_free(&facts->refusals);
    strlist_free(&facts->problems);
}

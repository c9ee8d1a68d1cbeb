// Taking the code for one target out of bundles.

#include "compile/steps.h"

#include "format/container/select.h"

typedef struct {
    SourceList *sources;
    Pipeline *pipeline;
    const Source *file;
} Unbundling;

static bool report_no_entry(const ImageGroup *group, const Target *target, Error *err) {
    Buffer held = {0};
    for (size_t i = 0; i < group->count; i++) {
        const Image *image = &group->images[i];
        buffer_printf(&held, "%s%s", i > 0 ? ", " : "",
                      *image->target.name ? target_id(&image->target).text : image_kind_name(image->kind));
    }
    (void)error_set(err, "no entry to link for %s", target_id(target).text);
    (void)error_note(err, "it holds %s", buffer_text(&held));
    (void)error_note(err, "build it for %s too, or link for a target that it holds", target_id(target).text);
    buffer_free(&held);
    return *group->place && error_context(err, "%s", group->place);
}

static bool take_entry(void *context, const ImageGroup *group, Error *err) {
    Unbundling *unbundling = context;
    Pipeline *pipeline = unbundling->pipeline;
    const Image *image = select_link_input(group, &pipeline->job->target);
    if (!image)
        return report_no_entry(group, &pipeline->job->target, err);
    // The bytes of a compressed bundle last only as long as this visit.
    uint8_t *copy = arena_alloc(&pipeline->arena, image->bytes.size, 1);
    if (!copy)
        return error_no_memory(err);
    Source entry = {.spelled = unbundling->file->spelled,
                    .name = "-",
                    .content = {memcpy(copy, image->bytes.data, image->bytes.size), image->bytes.size}};
    return VECTOR_PUSH(unbundling->sources, entry) || error_no_memory(err);
}

bool step_unbundle(SourceList *sources, Pipeline *pipeline, const Source *file, Error *err) {
    return container_walk(file->content, take_entry, &(Unbundling){sources, pipeline, file}, err) ||
           error_context(err, "'%s'", file->spelled);
}

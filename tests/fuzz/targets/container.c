// Any file that may hold GPU code: host objects, archives, offload binaries, and bundles inside them.
#include "format/container/container.h"
#include "format/container/select.h"
#include "fuzz.h"

static bool check_group(void *context, const ImageGroup *group, Error *err) {
    size_t *visited = context;
    REQUIRE(group->index == *visited);
    ++*visited;
    fuzz_touch(bytes_of_text(group->place));
    Target device;
    REQUIRE(target_parse(&device, "gfx906:sramecc+:xnack-", err));
    const Image *chosen = select_image(group, &device);
    for (size_t i = 0; i < group->count; i++) {
        const Image *image = &group->images[i];
        fuzz_touch(image->bytes);
        fuzz_touch(bytes_of_text(image->entry));
        REQUIRE(select_fit(image, &device).kind <= (chosen ? select_fit(chosen, &device).kind : FIT_NONE));
    }
    return true;
}

void fuzz_one(Bytes input) {
    size_t visited = 0;
    Error err;
    if (ACCEPTED(container_walk(input, check_group, &visited, &err), &err))
        REQUIRE(visited > 0);
}

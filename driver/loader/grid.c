#include "loader/grid.h"

enum { USUAL_GROUP_SIZE = 256 };
static const char axis_names[] = "xyz";

static uint32_t group_limit(const LoadedKernel *kernel) {
    uint32_t stated = kernel->metadata->max_group_size;
    return stated && stated < kernel->device->max_group_size ? stated : kernel->device->max_group_size;
}

static void choose_group_size(Grid *grid, const LoadedKernel *kernel) {
    const uint32_t *required = kernel->metadata->required_group_size;
    if (required[0]) {
        memcpy(grid->group_size, required, sizeof grid->group_size);
        return;
    }
    uint32_t room = group_limit(kernel) < USUAL_GROUP_SIZE ? group_limit(kernel) : USUAL_GROUP_SIZE;
    for (unsigned axis = 0; axis < 3; axis++) {
        uint32_t size = room;
        while (size > 1 && grid->size[axis] % size != 0)
            size--;
        grid->group_size[axis] = size;
        room /= size > 1 ? size : 1;
    }
}

static bool check_group_size(const Grid *grid, const LoadedKernel *kernel, Error *err) {
    const uint32_t *size = grid->group_size;
    const uint32_t *required = kernel->metadata->required_group_size;
    if (required[0] && memcmp(size, required, sizeof grid->group_size) != 0)
        return error_usage(err, "it requires work-groups of %ux%ux%u, not %ux%ux%u", required[0], required[1],
                           required[2], size[0], size[1], size[2]);
    uint32_t limit = group_limit(kernel);
    uint64_t plane = (uint64_t)size[0] * size[1];
    if (plane <= limit && plane * size[2] <= limit)
        return true;
    (void)error_usage(err, "a work-group of %ux%ux%u is larger than its limit of %u work-items", size[0],
                      size[1], size[2], limit);
    if (limit < kernel->device->max_group_size)
        (void)error_note(err,
                         "reqd_work_group_size or __launch_bounds__ in the source raises the limit, up to %u",
                         kernel->device->max_group_size);
    return false;
}

static bool check_axis(const Grid *grid, unsigned axis, const Kernel *kernel, Error *err) {
    uint32_t size = grid->size[axis], group_size = grid->group_size[axis];
    if (size == 0 || group_size == 0)
        return error_usage(err, "the %s size in %c is 0", size ? "work-group" : "grid", axis_names[axis]);
    if (!kernel->uniform_groups || size % group_size == 0)
        return true;
    (void)error_usage(err, "the grid size %u in %c is not a multiple of the work-group size %u", size,
                      axis_names[axis], group_size);
    return error_note(err, "it was compiled for whole work-groups; the grid size counts work-items");
}

bool grid_plan(Grid *grid, const LoadedKernel *kernel, const Launch *launch, Error *err) {
    if (launch->dimensions < 1 || launch->dimensions > 3)
        return error_usage(err, "a grid has 1 to 3 dimensions, not %u", launch->dimensions);
    *grid = (Grid){.dimensions = launch->dimensions, .size = {1, 1, 1}, .group_size = {1, 1, 1}};
    bool group_given = false;
    for (unsigned axis = 0; axis < launch->dimensions; axis++) {
        grid->size[axis] = launch->grid_size[axis];
        grid->group_size[axis] = launch->group_size[axis];
        grid->offset[axis] = launch->grid_offset[axis];
        group_given |= launch->group_size[axis] != 0;
    }
    if (!group_given)
        choose_group_size(grid, kernel);
    for (unsigned axis = 0; axis < 3; axis++)
        if (!check_axis(grid, axis, kernel->metadata, err))
            return false;
    return check_group_size(grid, kernel, err);
}

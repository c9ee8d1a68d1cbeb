// From an instruction's descriptors and a lane's address registers to its texels.

#include "sim/image/texel_access.h"

#include "base/half.h"

static bool has(const TexelAccess *access, TexelFlag flag) {
    return access->operation->flags & flag;
}

static bool uses_sampler(const TexelAccess *access) {
    return access->operation->action == TEXEL_SAMPLE || access->operation->action == TEXEL_GATHER;
}

// Before gfx10 the image gives the axes, and the instruction says whether a layer follows.
static ImageDim dim_of_address(const TexelAccess *access) {
    if (access->operation->generation >= 10)
        return access->operation->dim;
    bool is_array = has(access, TEXEL_ARRAY);
    switch (dim_axes(access->image.dim)) {
    case 1: return is_array ? DIM_1D_ARRAY : DIM_1D;
    case 2: return is_array ? DIM_2D_ARRAY : DIM_2D;
    default: return DIM_3D;
    }
}

// An address is {offsets} {bias} {gradients} {body}, and the body is {coordinates} {layer} {level}.
static unsigned words_before_body(const TexelAccess *access) {
    unsigned axes = dim_axes(access->dim);
    bool are_halves = has(access, access->operation->generation >= 10 ? TEXEL_G16 : TEXEL_A16);
    unsigned gradient = !has(access, TEXEL_GRADIENTS) ? 0 : are_halves ? (axes + 1) / 2 : axes;
    return (unsigned)has(access, TEXEL_OFFSETS) + has(access, TEXEL_BIAS) + 2 * gradient;
}

static unsigned coordinate_count(const TexelAccess *access) {
    return access->operation->action == TEXEL_RESINFO ? 0 : dim_axes(access->dim) + dim_is_array(access->dim);
}

static uint32_t body_part(const TexelAccess *access, const uint32_t *address, unsigned part) {
    const uint32_t *body = address + words_before_body(access);
    if (!has(access, TEXEL_A16))
        return body[part];
    uint32_t half = body[part / 2] >> part % 2 * 16 & 0xffff;
    return uses_sampler(access) ? float_bits((float)half_to_double(half)) : half;
}

// With the layer always third, and zero for those that the address lacks.
static void read_coordinates(uint32_t at[3], const TexelAccess *access, const uint32_t *address) {
    at[0] = at[1] = at[2] = 0;
    for (unsigned part = 0; part < coordinate_count(access); part++)
        at[part < dim_axes(access->dim) ? part : 2] = body_part(access, address, part);
}

static bool check_image_use(const TexelAccess *access, Error *err) {
    const TexelOperation *operation = access->operation;
    const TexelFormat *format = &access->format;
    if (access->dim == DIM_CUBE || access->dim >= DIM_2D_MSAA)
        return error_set(err, "%s are not simulated",
                         access->dim == DIM_CUBE ? "cube maps" : "multisampled images");
    if (format->layout == LAYOUT_NONE)
        return true;
    if (operation->action == TEXEL_STORE && format->number == NUMBER_SRGB && !has(access, TEXEL_PACKED))
        return error_set(err, "stores to sRGB images are not simulated");
    if (operation->action == TEXEL_ATOMIC && operation->atomic_size != format->size)
        return error_set(err, "an atomic of %u bytes is used on an image whose texels have %u",
                         operation->atomic_size, format->size);
    if (operation->action == TEXEL_GATHER && dim_axes(access->image.dim) != 2)
        return error_set(err, "gather4 is used on an image that is not two-dimensional");
    // gfx8 picks other texels for integers than for floats, in a way that no manual gives.
    if (operation->action == TEXEL_GATHER && operation->generation == 8 && texel_format_is_integer(format))
        return error_set(err, "gather4 of integers is not simulated on gfx8");
    return true;
}

static bool begin_image(TexelAccess *access, const uint32_t *descriptor, const uint32_t *sampler,
                        Error *err) {
    unsigned generation = access->operation->generation;
    if (!image_resource_read(&access->image, descriptor, generation, err) ||
        (uses_sampler(access) && !sampler_resource_read(&access->sampler, sampler, generation, err)))
        return false;
    access->sampler.is_normalized &= !has(access, TEXEL_UNNORMALIZED);
    access->format = access->image.format;
    access->swizzle = access->image.swizzle;
    access->dim = dim_of_address(access);
    unsigned parts = coordinate_count(access) + has(access, TEXEL_MIP | TEXEL_LOD);
    access->address_words = words_before_body(access) + (has(access, TEXEL_A16) ? (parts + 1) / 2 : parts);
    return check_image_use(access, err);
}

// No manual says what a store does with a channel that several selectors name, or none.
static bool check_buffer_store(const TexelAccess *access, unsigned channels, Error *err) {
    TexelNumber number = access->format.number;
    if (access->operation->generation >= 11 && (number == NUMBER_USCALED || number == NUMBER_SSCALED))
        return error_set(err, "stores to scaled formats are not simulated from gfx11");
    for (unsigned channel = 0; channel < channels; channel++) {
        unsigned naming = channel == 3 && access->swizzle.from[3] < SELECT_X;
        for (unsigned i = 0; i < 4; i++)
            naming += access->swizzle.from[i] == SELECT_X + channel;
        if (naming == 0 || (naming > 1 && channels > 1))
            return error_set(err, "a store whose dst_sel does not name each channel once is not simulated");
    }
    return true;
}

bool texel_access_begin(TexelAccess *access, const TexelOperation *operation, const uint32_t *descriptor,
                        const uint32_t *sampler, Error *err) {
    *access = (TexelAccess){.operation = operation};
    if (!has(access, TEXEL_BUFFER))
        return begin_image(access, descriptor, sampler, err);
    const TexelFormat *stated = has(access, TEXEL_STATES_FORMAT) ? &operation->format : NULL;
    if (!buffer_resource_read(&access->buffer, descriptor, stated, operation->generation, err))
        return false;
    access->format = access->buffer.format;
    access->swizzle = access->buffer.swizzle;
    unsigned channels = 0;
    while (channels < 4 && access->format.bits[channels])
        channels++;
    if (operation->action == TEXEL_STORE)
        return check_buffer_store(access, channels, err);
    // A selector of a channel that the format lacks wraps around.
    for (uint8_t *from = access->swizzle.from; channels > 0 && from < access->swizzle.from + 4; from++)
        *from = *from < SELECT_X ? *from : (uint8_t)(SELECT_X + (unsigned)(*from - SELECT_X) % channels);
    return true;
}

static bool locate_sample(Footprint *footprint, const TexelAccess *access, const uint32_t *address,
                          Error *err) {
    uint32_t at[3];
    SamplePoint point;
    read_coordinates(at, access, address);
    for (unsigned axis = 0; axis < 3; axis++) {
        int offset = has(access, TEXEL_OFFSETS) ? (int)(address[0] >> 8 * axis & 63) : 0;
        point.at[axis] = float_of_bits(at[axis]);
        point.offsets[axis] = offset < 32 ? offset : offset - 64;
    }
    if (access->operation->action == TEXEL_GATHER) {
        footprint_of_gather(footprint, &access->image, &access->sampler, &point);
        return true;
    }
    footprint_of_sample(footprint, &access->image, &access->sampler, &point);
    return footprint->count == 1 || !texel_format_is_integer(&access->format) ||
           error_set(err, "a linear filter is used on an image of integers, for which it is not defined");
}

// Every image has one level. That of resinfo is valid when its footprint has no tap.
bool texel_access_locate(Footprint *footprint, const TexelAccess *access, const uint32_t *address,
                         Error *err) {
    footprint->count = 1;

    if (uses_sampler(access))
        return locate_sample(footprint, access, address, err);
    uint32_t at[3];
    read_coordinates(at, access, address);
    if (has(access, TEXEL_MIP) && body_part(access, address, coordinate_count(access)) != 0)
        footprint->taps[0] = (Tap){.weight = 1};
    else if (access->operation->action == TEXEL_RESINFO)
        footprint->count = 0;
    else
        footprint->taps[0] = image_tap(&access->image, at);
    return true;
}

// The loader's own declarations of ROCr agree with ROCr's headers.
#include "unit.h"

#include <errno.h>
#include <hsa/amd_hsa_queue.h>
#include <hsa/hsa_ext_amd.h>
#include <hsa/hsa_ext_image.h>

#define ROCR_TYPE(ours, theirs) theirs
#include "device/device.h"
#include "device/rocr/rocr_library.h"

#define SAME_FIELD(ours, our_field, theirs, their_field)                                                     \
    assert_int_equal(offsetof(ours, our_field), offsetof(theirs, their_field));                              \
    assert_int_equal(sizeof((ours){0}.our_field), sizeof((theirs){0}.their_field))

TEST(constants_agree) {
#define SAME_VALUE(name, value) assert_int_equal(ROCR_##name, HSA_##name);
    ROCR_CONSTANTS(SAME_VALUE)
    assert_int_equal(KERNEL_DISPATCH_HEADER,
                     HSA_PACKET_TYPE_KERNEL_DISPATCH << HSA_PACKET_HEADER_TYPE |
                         1 << HSA_PACKET_HEADER_BARRIER |
                         HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
                         HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE);
}

TEST(signatures_agree) {
#define SAME_TYPE(result, name, ...)                                                                         \
    assert_true(__builtin_types_compatible_p(__typeof__(rocr.name), __typeof__(&hsa_##name)));
    ROCR_FUNCTIONS(SAME_TYPE)
}

TEST(structs_agree) {
    SAME_FIELD(RocrHandle, handle, hsa_agent_t, handle);
    SAME_FIELD(RocrQueue, packets, hsa_queue_t, base_address);
    SAME_FIELD(RocrQueue, doorbell, hsa_queue_t, doorbell_signal);
    SAME_FIELD(RocrQueue, packet_count, hsa_queue_t, size);
    SAME_FIELD(RocrQueue, shared_aperture, amd_queue_t, group_segment_aperture_base_hi);
    SAME_FIELD(RocrQueue, private_aperture, amd_queue_t, private_segment_aperture_base_hi);
    SAME_FIELD(RocrEvent, type, hsa_amd_event_t, event_type);
    SAME_FIELD(RocrEvent, agent, hsa_amd_event_t, memory_fault.agent);
    SAME_FIELD(RocrEvent, address, hsa_amd_event_t, memory_fault.virtual_address);
    SAME_FIELD(RocrLink, has_atomics_32, hsa_amd_memory_pool_link_info_t, atomic_support_32bit);
    SAME_FIELD(RocrLink, has_atomics_64, hsa_amd_memory_pool_link_info_t, atomic_support_64bit);
    assert_int_equal(sizeof(RocrLink), sizeof(hsa_amd_memory_pool_link_info_t));
    SAME_FIELD(RocrTimes, start, hsa_amd_profiling_dispatch_time_t, start);
    SAME_FIELD(RocrTimes, end, hsa_amd_profiling_dispatch_time_t, end);
    SAME_FIELD(DispatchPacket, scratch_size, hsa_kernel_dispatch_packet_t, private_segment_size);
    SAME_FIELD(DispatchPacket, lds_size, hsa_kernel_dispatch_packet_t, group_segment_size);
    SAME_FIELD(DispatchPacket, descriptor, hsa_kernel_dispatch_packet_t, kernel_object);
    SAME_FIELD(DispatchPacket, kernarg, hsa_kernel_dispatch_packet_t, kernarg_address);
    SAME_FIELD(DispatchPacket, completion_signal, hsa_kernel_dispatch_packet_t, completion_signal);
}

TEST(images_agree) {
    SAME_FIELD(RocrImage, geometry, hsa_ext_image_descriptor_t, geometry);
    SAME_FIELD(RocrImage, width, hsa_ext_image_descriptor_t, width);
    SAME_FIELD(RocrImage, height, hsa_ext_image_descriptor_t, height);
    SAME_FIELD(RocrImage, depth, hsa_ext_image_descriptor_t, depth);
    SAME_FIELD(RocrImage, layers, hsa_ext_image_descriptor_t, array_size);
    SAME_FIELD(RocrImage, type, hsa_ext_image_descriptor_t, format.channel_type);
    SAME_FIELD(RocrImage, order, hsa_ext_image_descriptor_t, format.channel_order);
    SAME_FIELD(RocrImageRoom, size, hsa_ext_image_data_info_t, size);
    SAME_FIELD(RocrImageRoom, alignment, hsa_ext_image_data_info_t, alignment);
    SAME_FIELD(RocrRegion, origin, hsa_ext_image_region_t, offset);
    SAME_FIELD(RocrRegion, size, hsa_ext_image_region_t, range);
    SAME_FIELD(RocrSampler, is_normalized, hsa_ext_sampler_descriptor_t, coordinate_mode);
    SAME_FIELD(RocrSampler, is_linear, hsa_ext_sampler_descriptor_t, filter_mode);
    SAME_FIELD(RocrSampler, addressing, hsa_ext_sampler_descriptor_t, address_mode);
    // The last of each, and those after a gap.
    assert_int_equal(GEOMETRY_2D_ARRAY_DEPTH, HSA_EXT_IMAGE_GEOMETRY_2DADEPTH);
    assert_int_equal(ORDER_RG, HSA_EXT_IMAGE_CHANNEL_ORDER_RG);
    assert_int_equal(ORDER_RGB, HSA_EXT_IMAGE_CHANNEL_ORDER_RGB);
    assert_int_equal(ORDER_ARGB, HSA_EXT_IMAGE_CHANNEL_ORDER_ARGB);
    assert_int_equal(ORDER_SRGBA, HSA_EXT_IMAGE_CHANNEL_ORDER_SRGBA);
    assert_int_equal(ORDER_DEPTH, HSA_EXT_IMAGE_CHANNEL_ORDER_DEPTH);
    assert_int_equal(CHANNEL_UNORM_INT16, HSA_EXT_IMAGE_CHANNEL_TYPE_UNORM_INT16);
    assert_int_equal(CHANNEL_FLOAT, HSA_EXT_IMAGE_CHANNEL_TYPE_FLOAT);
    assert_int_equal(ADDRESSING_MIRRORED_REPEAT, HSA_EXT_SAMPLER_ADDRESSING_MODE_MIRRORED_REPEAT);
}

TEST(no_driver_and_no_permission_get_their_own_advice) {
    Error err;
    assert_false(rocr_explain_driver(ENOENT, &err));
    assert_contains(err.note, "amdgpu");
    assert_false(rocr_explain_driver(EACCES, &err));
    assert_contains(err.message, "no permission");
    assert_contains(err.note, "usermod -aG render");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_agree),
        cmocka_unit_test(signatures_agree),
        cmocka_unit_test(structs_agree),
        cmocka_unit_test(images_agree),
        cmocka_unit_test(no_driver_and_no_permission_get_their_own_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

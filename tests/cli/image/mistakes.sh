#!/bin/bash
# A test's images and samplers are checked against each other and against the kernel.
source "$(dirname "$0")/../lib.sh"

format='image_channel_order R image_channel_data_type FLOAT'
keys="image_type 2d image_width 2 image_height 1 $format"
image="image float 1 2 $keys"
sampler='sampler normalized_coords 0 addressing_mode CLAMP filter_mode NEAREST'

# fails_with IN SAMPLER OUT PATTERN...
fails_with() {
    printf '[config]\nprogram_source_file: shift.cl\nglobal_size: 2 0 0\n[test]\nkernel_name: shift\n' >t.program_test
    printf 'arg_in: 0 %s\narg_in: 1 %s\narg_out: 2 %s\n' "${@:1:3}" >>t.program_test
    run "$HSACC" test -mcpu=gfx906 t.program_test
    expect_status 1
    expect_stdout "${@:4}"
}

fixture shift.cl
fails_with "$image" "$sampler" "image float 2 0.5 $keys tolerance 0.25" 'differs by more than 0.25' '\[1\]: expected 0.5, got 0'
fails_with "image float 1 $keys" "$sampler" "$image" 'expected 2 values, found 1'
fails_with "image float4 repeat 1 $keys" "$sampler" "$image" 'texels have 4 bytes, which the type float4'
fails_with "image float 1 2 image_type 2d image_width 2 $format" "$sampler" "$image" 'needs image_height'
fails_with "$image image_depth 1" "$sampler" "$image" 'a 2d image has no image_depth'
fails_with "$image image_width 2" "$sampler" "$image" 'image_width is given twice'
fails_with "${image/image_height/image_hight}" "$sampler" "$image" "unexpected 'image_hight'"
fails_with "image float NULL $keys" "$sampler" "$image" 'cannot be NULL'
fails_with "$image" "${sampler% filter_mode*}" "$image" 'needs filter_mode'
fails_with "$image" "${sampler/CLAMP/REPEAT}" "$image" 'REPEAT needs normalized'
fails_with 'buffer float[2] 1 2' "$sampler" "$image" "argument 0 of 'shift' is an image, and the test gives none"
fails_with "$image" "$image" "$image" "argument 1 of 'shift' is not an image"
fails_with "image float 1 2 image_type 1d image_width 2 $format" "$sampler" "$image" 'a 2d image, but a 1d one'
fails_with "$image" "$sampler" "$image"$'\n'"arg_in: 2 ${image/FLOAT/SIGNED_INT32}" 'must describe the same image'

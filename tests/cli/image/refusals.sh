#!/bin/bash
# What is not modelled is refused by name, and the checks see what image instructions do.
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'END'
#define WORDS(type, object) (*__builtin_astype(object, constant type *))
// The instruction gets the descriptors with the given bits flipped.
kernel void changed(read_only image2d_t image, sampler_t sampler, global float4 *out) {
    __asm volatile(INSTRUCTION "\n s_waitcnt 0"
                   : "=v"(*out)
                   : "v"((float4)0.75f), "s"(WORDS(uint8, image) ^ (uint8)(IMAGE)), "s"(WORDS(uint4, sampler) ^ (uint4)(SAMPLER)));
}

kernel void clash(write_only image2d_t image) { write_imagef(image, (int2)0, get_global_id(0)); }
kernel void unwritten(read_only image2d_t image, global float4 *out) { *out = read_imagef(image, (int2)0); }
kernel void overrun(write_only image1d_buffer_t image) { write_imagef(image, 2, 0); }
END
image='image:R:FLOAT:out:image.bin:float[2,2]'
out='out:out.bin:float4[1]'
sample='image_sample_lz %0, %1, %2, %3 dmask:15'

# launch INSTRUCTION IMAGE-BITS SAMPLER-BITS ARGUMENT...
launch() {
    run "$HSACC" run -mcpu=gfx906 k.cl "-DINSTRUCTION=\"$1\"" "-DIMAGE=$2" "-DSAMPLER=$3" "${@:4}"
}

# refused INSTRUCTION IMAGE-BITS SAMPLER-BITS PATTERN
refused() {
    launch "${@:1:3}" --kernel changed --global 1 --arg "$image" --arg sampler:CLAMP:LINEAR --arg "$out"
    expect_status 1
    expect_stderr "$4" 'instruction: image_'
}

refused "${sample/_lz/_c_lz}" 0 0 "not model this instruction's depth comparison"
refused "${sample/sample_lz/get_lod}" 0 0 "not model this instruction's levels of detail"
refused "${sample/15/7} tfe" 0 0 "not model this instruction's tfe"
refused "$sample" '0,0,0,1<<16,0,0,0,0' 0 'mipmaps are not simulated'
refused "$sample" '0,0,0,7<<28,0,0,0,0' 0 'multisampled images are not simulated'
refused "$sample" '0,0,0,2<<28,0,0,0,0' 0 'cube maps are not simulated'
refused "$sample" '0,0,0,8u<<28,0,0,0,0' 0 'not that of an image'
refused "$sample" '0,0,0,0,0,0,1<<21,0' 0 'colour compression are not simulated'
refused "$sample" '0,39<<20,0,0,0,0,0,0' 0 'data format 35 with number format 7 is not simulated'
refused "$sample" '0,3<<26,0,0,0,0,0,0' 0 'linear filter is used on an image of integers'
refused "$sample" 0 '0,0,10<<20,0' 'anisotropic filters are not simulated'
refused "$sample" 0 '0,0,1<<20,0' 'one filter to magnify and another to minify'
refused "$sample" 0 '1<<29,0,0,0' 'minimum and maximum filters'
refused "$sample" 0 '0,0,0,3u<<30' 'border colours from a table'

launch "$sample" 0 0 --check=race --kernel clash --global 2 --arg "$image"
expect_status 1
expect_stderr "race: kernel 'clash': .*image"
launch "$sample" 0 0 --check=uninit --kernel unwritten --global 1 --arg "$image" --arg "$out"
expect_status 1
expect_stderr 'image.*which nothing wrote'
launch "$sample" 0 0 --kernel overrun --global 1 --arg 'image:R:FLOAT:out:image.bin:float[2]'
expect_status 1
expect_stderr 'out-of-bounds write of 4 bytes at offset 8 of .*image'

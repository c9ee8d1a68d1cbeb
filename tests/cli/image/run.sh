#!/bin/bash
# `hsacc run` takes images from arrays, and writes them back.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/arrays.sh"

fixture shift.cl
npy in.npy '|u1' '(2, 3)' B 0 51 102 153 204 255
shift_with() { run "$HSACC" run shift.cl --global 3,2 --arg "$1" --arg "$2" --arg "$3"; }
in=image:R:UNORM_INT8:in:in.npy
sampler=sampler:CLAMP_TO_EDGE:NEAREST
out='image:RA:FLOAT:out:out.npy:float2[2,3]'

shift_with $in $sampler "$out"
expect_status 0
npy expected.npy '<f4' '(2, 3, 2)' f 0.2 1 0.4 1 0.4 1 0.8 1 1 1 1 1
expect_same out.npy expected.npy

# Every coordinate is then the middle of the image.
shift_with $in sampler:REPEAT:NEAREST:normalized image:R:UNORM_INT8:inout:in.npy:out.npy
expect_status 0
npy expected.npy '|u1' '(2, 3)' B 204 204 204 204 204 204
expect_same out.npy expected.npy

# refused IMAGE SAMPLER PATTERN...
refused() {
    shift_with "$1" "$2" "$out"
    expect_status 2
    expect_stderr "${@:3}"
}
refused in:in.npy $sampler 'takes an image: image:ORDER:TYPE'
refused image:R $sampler 'expected image:ORDER:TYPE'
refused image:R:UNORM:in:in.npy $sampler "'UNORM' is no channel type" 'choose from .*UNORM_INT8'
refused image:RGBA:UNORM_INT8:in:in.npy $sampler 'array of 2 dimensions, and then one of 4 channels'
refused image:R:FLOAT:in:in.npy $sampler 'stored as floats of 32 bits, not as uchar'
refused $in sampler:CLAMP 'expected sampler:ADDRESSING:FILTER'
refused $in sampler:CLAMP:CUBIC 'choose from NEAREST, LINEAR'

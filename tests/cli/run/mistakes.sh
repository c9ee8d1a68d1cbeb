#!/bin/bash
# Each mistake is refused with its cause.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/arrays.sh"

fixture launch.cl
hsacc_ok -mcpu=gfx906 launch.cl -o k.hsaco
npy x.npy '<f4' '(1,)' f 1
npy doubles.npy '<f8' '(1,)' d 1
echo text >text.npy

# refused PATTERN ARGUMENT ARGUMENT ARGUMENT
refused() {
    hsacc_refuses run k.hsaco --kernel scale --global 1 --arg "$2" --arg "$3" --arg "$4"
    expect_stderr "$1"
}
refused 'doubles.npy has double elements, but the kernel takes float\*' 1 in:doubles.npy null
refused 'text.npy: not a .npy file' 1 in:text.npy null
refused "argument 0 .*'one' is not a number" one null null
refused 'expected 1 number, found 2' 1,2 null null
refused 'takes float, not int' int:1 null null
refused 'argument 1 .*takes a buffer' 1 x.npy null
refused 'TYPE\[SHAPE\]' 1 null out:y.npy
refused "unknown type 'real'" 1 null 'out:y.npy:real[1]'
refused 'too large' 1 null 'out:y.npy:float[4294967296,4294967296]'
refused 'folder missing' 1 null 'out:missing/y.npy:float[1]'
refused overwrite 1 in:x.npy 'out:./x.npy:float[1]'
refused 'k.hsaco' 1 in:x.npy 'out:k.hsaco:float[1]'
refused 'two arguments' 1 'out:y.npy:float[1]' 'out:y.npy:float[1]'

hsacc_misuse run k.hsaco --kernel scale --global 1
expect_stderr 'takes 3 arguments' 'argument 1, float\*'
hsacc_refuses run k.hsaco --global 1
expect_stderr --kernel reverse
hsacc_misuse run k.hsaco
expect_stderr --global
for sizes in 0 '1,' 1,2,3,4 4294967296; do hsacc_misuse run k.hsaco --global $sizes; done
hsacc_misuse run k.hsaco --global 1 --device=cpu
expect_files launch.cl k.hsaco x.npy doubles.npy text.npy

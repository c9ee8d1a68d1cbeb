#!/bin/bash
# printf, --stats and --json.
source "$(dirname "$0")/../lib.sh"

fixture launch.cl
hsacc_ok run launch.cl --kernel say --global 1 --arg 0xffffffff
expect_equal "$(cat "$STDOUT")" 'n is -1'
hsacc_ok run launch.cl --kernel say --global 1 --arg 7 --json
expect_json '.ok and .printed == "n is 7\n" and .kernel == "say" and .error == null'

# With no branch, each wave executes each of the kernel's instructions once.
echo 'kernel void k(global int *out) { *out = 1; }' >k.cl
hsacc_ok -mcpu=gfx906 -S k.cl -o k.s
count=$(sed '/s_endpgm/q' k.s | grep -cE '^\s+(s|v|global)_')
hsacc_ok run k.cl --global 192 --local 64 --arg 'out:out.bin:int[1]' --stats
expect_stdout "^wave instructions +$((3 * count))\$" 'vector_memory +3 ' '^waves +3$' 'per second +[1-9]'

#!/bin/bash
# Each instruction has the line that llvm-symbolizer gives it, with DWARF 4 and 5, linked or not.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/common.bash"

need llvm-symbolizer-22
fixture branches.cl
for flags in -gdwarf-4 -gdwarf-5 '-gdwarf-4 -c' '-gdwarf-5 -c'; do
    # shellcheck disable=SC2086
    hsacc_quiet -mcpu=gfx906 $flags branches.cl -o k.o
    hsacc_ok disasm k.o --json
    jq -r '.objects[].functions[].instructions[] | .source.line // 0' "$STDOUT" >ours.txt
    jq -r '.objects[].functions[].instructions[].address' "$STDOUT" |
        llvm-symbolizer-22 --obj=k.o --output-style=JSON | jq '.Symbol[0].Line' >theirs.txt
    expect_same ours.txt theirs.txt
    hsacc_ok disasm k.o
    expect_stdout '^; .*branches.cl:16: v\[0\] = 0x12345678;$'
done

# Every function starts at address 0 of a section of its own.
hsacc_quiet -mcpu=gfx906 -g -c -Xclang -ffunction-sections branches.cl -o sections.o
hsacc_ok disasm sections.o --kernel second --json
expect_json '.objects[0].functions[0] | .address == 0 and ([.instructions[].source.line // empty] | min >= 15)'
hsacc_ok disasm sections.o --kernel mix_bits --json
expect_json '.objects[0].functions[0] | .address == 0 and ([.instructions[].source.line // empty] | max == 3)'

hsacc_quiet -mcpu=gfx906 branches.cl -o plain.hsaco
hsacc_ok disasm -g plain.hsaco
expect_stderr 'warning: .*no source lines'
rm branches.cl
hsacc_ok disasm k.o
expect_stdout '^; .*branches.cl:16$'

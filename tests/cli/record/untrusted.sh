#!/bin/bash
# verify runs no recorded flag that could write or load, and a damaged record is reported.
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
room=-DROOM_FOR_ANOTHER_FLAG_OF_ANY_LENGTH_UP_TO_THIS
hsacc_quiet -mcpu=gfx906 $room scale.cl
for flag in '"-fplugin=./p.so"' '"-Wl,-Map=map"' '"-Wp,-MD,deps"' '"-Xclang","-stats-file=stats"' \
    '"-mllvm","-info-output-file=info"' '"-ftime-trace"' '"-gsplit-dwarf"' '"-I","@flags"' '"-o","out"'; do
    sed "s|\"$room\"|$(printf "%-$((${#room} + 2))s" "$flag")|" scale.hsaco >edited.hsaco
    hsacc_error 2 verify edited.hsaco
    expect_stderr 'might write files or load code'
done
hsacc_ok inspect edited.hsaco
expect_stdout "check '-o' first"
expect_files scale.cl scale.hsaco edited.hsaco

hsacc_quiet -mcpu=gfx906 -Xclang -disable-O0-optnone scale.cl -o unusual.hsaco
hsacc_ok verify --trust-flags unusual.hsaco

for edit in 's/"version":1}/"version":2}/' 's/"inputs"/"inpuTs"/' 's/{"flags"/["flags"/' 's/"scale.cl"/"\/cale.cl"/'; do
    sed "$edit" scale.hsaco >edited.hsaco
    hsacc_error 2 verify edited.hsaco
    expect_stderr 'build record (is damaged|has version 2)'
    hsacc_ok inspect edited.hsaco
    expect_stdout 'build record (is damaged|has version 2)' 'kernel scale'
done

#!/bin/bash
# When nobody reads the output, or it has no room, no command reports success or leaves files behind.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/failing/writers.bash"

# Descriptor 4 is a pipe whose reader has gone.
mkfifo pipe
# shellcheck disable=SC2094
exec 3<>pipe 4>pipe 3<&- 5>/dev/full
hsacc_quiet -mcpu=gfx90a add_one.cl -o other.hsaco
while read -ra words; do
    last_command=${words[*]}
    "$HSACC" "${words[@]}" >&4 2>"$STDERR" && status=0 || status=$?
    expect_status 1 2 $((128 + $(kill -l PIPE)))
    "$HSACC" "${words[@]}" >&5 2>"$STDERR" && status=0 || status=$?
    expect_status 1 2
    [[ ${words[0]} == diff ]] || expect_stderr 'cannot write.*No space left'
done <<'END'
--help
--version
-mcpu=gfx906 add_one.cl -o -
-mcpu=gfx906 add_one.cl -E
build --dry-run
bundle add_one.hsaco -o -
cache stats
diff add_one.hsaco other.hsaco
disasm add_one.hsaco
extract --json add_one.hsaco -o place/
inspect add_one.hsaco
run --json add_one.hsaco --kernel add_one --global 1 --arg in:zero --arg in:zero
sim --help
targets
test -mcpu=gfx906 add_one.cl
toolchain list
verify add_one.hsaco
END

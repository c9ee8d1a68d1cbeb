#!/bin/bash
# Flags may stand before a verb, and --toolchain, --no-cache and -v are accepted by every command.
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet toolchain --toolchain system -mcpu gfx906 pin
expect_match toolchain.json '"system"' gfx906
hsacc_ok --toolchain=system toolchain --json show
expect_json '.targets == ["gfx906"]'
hsacc_ok --json -mcpu gfx906 toolchain show
expect_json '.toolchains[0].name == "system"'

# A flag's value is no verb, and after flags neither is a file.
hsacc_quiet -I build -o test scale.cl
cp scale.cl run
hsacc_quiet -x cl run
expect_same_code run.hsaco test
rm run test
for command in 'inspect run.hsaco' 'disasm run.hsaco' 'verify run.hsaco --help' 'cache stats' 'targets' 'devices' \
    'diff run.hsaco run.hsaco' 'bundle run.hsaco -o k.hipfb' 'extract k.hipfb -o out' 'toolchain list'; do
    # shellcheck disable=SC2086 # several words
    hsacc_ok -v --no-cache --toolchain system $command
done
hsacc_ok --help verify
expect_stdout '^usage: hsacc verify'
hsacc_ok --version build
expect_stdout '^hsacc [0-9]'

# Every long flag of every command, with a value that is itself a verb.
hsacc_ok --help
mapfile -t commands < <(sed -nE 's/^  hsacc ([a-z-]+)  .*/\1/p' "$STDOUT")
((${#commands[@]} > 10)) || fail "the help lists too few commands"
for command in "${commands[@]}" 'toolchain pin' 'toolchain show'; do
    read -ra verbs <<<"$command"
    hsacc_ok "${verbs[@]}" --help
    flags=$(sed -nE 's/^  (--[a-z-]+)=.*/\1 sim/p; s/^  (--[a-z-]+)  .*/\1/p' "$STDOUT")
    [[ -n $flags ]] || continue
    while read -ra flag; do
        hsacc_ok "${flag[@]}" "${verbs[@]}" --help
        expect_stdout "^usage: hsacc $command"
    done <<<"$flags"
done

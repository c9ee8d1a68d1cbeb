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

#!/bin/bash
# One code object of any version is picked by -mcpu and --kernel; anything else is refused with the reason.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/reassemble.bash"

fixture add_one.cl branches.cl
hsacc_quiet -mcpu=gfx700,gfx906,gfx1030 --offload-compress branches.cl -o k.hipfb
hsacc_fails disasm --reassemble k.hipfb
expect_stderr 'one code object, and there are 3, for .*gfx906' 'pick one with -mcpu'
to_source k.hipfb -mcpu=gfx1030 --kernel second
expect_match source.s '^; hsacc --toolchain=.* -mcpu=gfx1030 -mcode-object-version=[0-9] k\.s$' \
    '\.amdgcn_target "amdgcn-amd-amdhsa--gfx1030"' '^branches:' '^second:'
(($(llvm_major) < 19)) || expect_match source.s '\.amdhsa_code_object_version [56]$'
hsacc_fails disasm --reassemble k.hipfb -mcpu=gfx90a
expect_stderr 'it holds .*gfx906'
hsacc_fails disasm --reassemble k.hipfb -mcpu=gfx700
expect_stderr 'only gfx8 and later'
hsacc_fails disasm --reassemble k.hipfb --kernel third
expect_stderr "no kernel is named 'third'"
hsacc_fails disasm --reassemble add_one.cl
hsacc_misuse disasm --reassemble k.hipfb k.hipfb
hsacc_misuse disasm --reassemble k.hipfb --json
hsacc_misuse disasm --reassemble k.hipfb -g

# As in a library: a bundle for each source.
hsacc_quiet -mcpu=gfx906 add_one.cl -o one.hipfb
hsacc_quiet -mcpu=gfx906 branches.cl -o two.hipfb
truncate -s %4096 one.hipfb
cat one.hipfb two.hipfb >library
hsacc_fails disasm --reassemble library
expect_stderr 'pick one with --kernel'
to_source library --kernel second
expect_no_match source.s add_one

for version in 2 3 4 5 6; do
    for target in gfx906 gfx90a:sramecc-:xnack+ gfx1030 gfx11-generic; do
        run "$HSACC" "--toolchain=$(toolchain_field prefix)" -mcpu=$target -mcode-object-version=$version add_one.cl -o k
        ((status == 0)) || continue
        if ((version == 2)); then
            hsacc_fails disasm --reassemble k
            expect_stderr 'cannot write code object v2 as source'
        else
            expect_round_trip k
            expect_equal "$(readelf -h rebuilt | grep -E 'Flags|ABI')" "$(readelf -h k | grep -E 'Flags|ABI')"
            echo "$version" >>versions
        fi
    done
done
expect_match versions 4 5

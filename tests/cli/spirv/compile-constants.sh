#!/bin/bash
# --spec-constant reaches the code, the cache key and the record.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/modules.sh"

expect_result() {
    hsacc_quiet -mcpu=gfx906 k.spv "${@:2}"
    hsacc_ok run k.hsaco "${ONE_ITEM[@]}"
    expect_stored "$1"
}

assemble k.spv
expect_result 42
expect_result 70 --spec-constant=3=10
expect_result 112 --spec-constant 3=1 --spec-constant FACTOR=0x10
expect_result $((2 ** 32 - 7)) --spec-constant=3=-1
hsacc_ok verify k.hsaco
expect_match k.hsaco '--spec-constant=3=-1'

assemble k.spv -e 's/OpIMul.*/OpSelect %int %flag %seven %factor/'
expect_result 6 --spec-constant=4=false
assemble k.spv -e 's/OpIMul.*/OpBitcast %int %single/'
expect_result $((0x3fc00000)) --spec-constant=5=1.5
assemble k.spv -e 's/OpIMul.*/OpConvertFToU %int %whole/'
expect_result 4000000001 --spec-constant=6=4000000001.5

for setting in 3=4294967296 3=-2147483649 3=1.5 3= 4=maybe 5=1e39 5=x; do
    hsacc_misuse -mcpu=gfx906 k.spv --spec-constant=$setting
    expect_stderr "constant ${setting%=*} has type .* cannot hold '${setting#*=}'"
done
hsacc_misuse -mcpu=gfx906 k.spv --spec-constant=9=1
expect_stderr "no input has the specialization constant '9'"
hsacc_misuse -mcpu=gfx906 k.spv --spec-constant=3
expect_stderr 'takes ID=VALUE'

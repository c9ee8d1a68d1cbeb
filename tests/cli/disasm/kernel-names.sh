#!/bin/bash
# --kernel takes plain, mangled and demangled names, and lists the kernels when none fits.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/common.bash"

fixture overloads.hip
hsacc_quiet -mcpu=gfx906 overloads.hip -o k.hsaco
float=_ZN4blas5scaleIfEEvPT_
int=_ZN4blas5scaleIiEEvPT_
while IFS='|' read -r name expected; do
    hsacc_ok disasm k.hsaco --kernel "$name"
    expect_equal "$(listed)" "$expected "
done <<END
$int|$int
scale|$float $int
blas::scale|$float $int
scale<int>|$int
blas::scale<float>|$float
blas::scale<float>(float *)|$float
void blas::scale<int>(int*)|$int
fill|_Z4fillPff _Z4fillPi
fill(float*,float)|_Z4fillPff
END
for name in scal blas 'fill(char*)'; do
    hsacc_fails disasm k.hsaco --kernel "$name"
    expect_stderr 'no kernel is named' 'blas::scale<float>\(float\*\)' 'fill\(int\*\)'
done

#!/bin/bash
# With no flag and no pin, a file goes to the first toolchain that has its headers, whatever the cache holds.
source "$(dirname "$0")/../lib.sh"

! compgen -G '/opt/rocm*' >/dev/null || skip "a ROCm under /opt would be a third choice"
use_llvm_15
clang_headers=$("$HSACC" toolchain check --json | jq -r .clang_headers)/include
for name in first second; do
    copy_system_toolchain $name
    mkdir -p $name/lib/clang/15 $name/include/library
    ln -s "$clang_headers" $name/lib/clang/15/include
    ln -s /usr/include/hip $name/include/hip
done
unset HSACC_TOOLCHAIN
export ROCM_PATH=$PWD/first CONDA_PREFIX=$PWD/second
echo '#define VALUE 0x5eed0002' >second/include/library/only_second.h
mkdir own
printf '#ifndef GUARD\n#define GUARD\n  #  include <library/only_second.h>\n#endif\n' >own/config.h
printf '#include <hip/hip_runtime.h>\n#include <config.h>\n__global__ void k(int *p) { *p = VALUE; }\n' >needs.hip
printf '/*\n#include <library/only_second.h>\n*/\n#if 0\n#include <nowhere.h>\n#endif\n__global__ void k() {}\n' >plain.hip

expect_goes_to() {
    hsacc_ok -v -mcpu=gfx906 -Iown "${@:2}"
    expect_stderr "using toolchain '$1'"
}

expect_goes_to rocm-path plain.hip
cat >either.hip <<'END'
#if defined(USE_LIBRARY) // on request
#include <config.h>
#endif
#ifdef __HIPCC__
#else
#include <config.h>
#endif
END
expect_goes_to rocm-path either.hip
expect_goes_to conda either.hip -DUSE_LIBRARY
expect_goes_to rocm-path either.hip -DUSE_LIBRARY -UUSE_LIBRARY
for _ in cold cached; do expect_goes_to conda needs.hip; done
expect_constant needs.hsaco 5eed0002
hsacc_fails -mcpu=gfx906 -Iown needs.hip --toolchain=rocm-path
echo '#define VALUE 0x5eed0001' >first/include/library/only_second.h
expect_goes_to rocm-path needs.hip
expect_constant needs.hsaco 5eed0001

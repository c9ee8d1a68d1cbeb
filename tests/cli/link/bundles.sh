#!/bin/bash
# Each target links its own entry of the bundles, host objects and archives that clang's -fgpu-rdc writes.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
need ar
cat >value.hip <<'END'
#ifdef __gfx906__
__attribute__((device)) int value() { return 0x906906; }
#else
__attribute__((device)) int value() { return 0x900900; }
#endif
END
cat >k.hip <<'END'
extern "C" int hipLaunchKernel(...), hipSetupArgument(void *, unsigned long, unsigned long), hipLaunchByPtr(void *);
__attribute__((device)) int value();
extern "C" __attribute__((global)) void k(int *out) { *out = value(); }
END
rdc() { # clang leaves folders in its TMPDIR
    TMPDIR=$SANDBOX clang-15 -x hip -nogpuinc -nogpulib -O2 -fgpu-rdc --offload-arch={gfx900,gfx906} -c "$@"
}
rdc value.hip -o value.o
rdc k.hip --cuda-device-only --gpu-bundle-output -o k.bundle
expect_equal "$(head -c 24 k.bundle)" __CLANG_OFFLOAD_BUNDLE__
hsacc_quiet -mcpu=gfx900,gfx906:xnack- k.bundle value.o -o k.hsaco
expect_hsaco k.gfx900.hsaco gfx900 k
expect_constant k.gfx900.hsaco 00900900
expect_hsaco k.gfx906_xnack-.hsaco gfx906:xnack- k
expect_constant k.gfx906_xnack-.hsaco 00906906

# One file may hold several bundles.
echo '__attribute__((device)) int unused() { return 1; }' >unused.hip
rdc unused.hip -o unused.o
ar rcs libvalue.a unused.o value.o
hsacc_quiet -mcpu=gfx906 k.bundle libvalue.a -o archive.hsaco -MD
expect_constant archive.hsaco 00906906
expect_match archive.d 'libvalue\.a'

hsacc_fails -mcpu=gfx1030 k.bundle value.o
expect_stderr "'k.bundle': no entry to link for gfx1030" 'it holds gfx900, gfx906'
hsacc_quiet bundle archive.hsaco -o linked.hipfb
hsacc_fails -mcpu=gfx906 linked.hipfb
expect_stderr 'already linked'
head -c 100 k.bundle >cut.bundle
hsacc_fails -mcpu=gfx906 cut.bundle
expect_stderr 'cut.bundle.*damaged'

#!/bin/bash
# With --reference a kernel needs inputs only, and a difference from the OpenCL device fails.
source "$(dirname "$0")/../lib.sh"

compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null || skip "no OpenCL device is installed"
export POCL_CACHE_DIR=$SANDBOX/pocl
cat >mix.cl <<'END'
/*!
[config]
kernel_name: mix_bits
global_size: 64 0 0
[test]
arg_in: 0 buffer uint[64] random
arg_out: 1 buffer uint[64] reference
!*/
kernel void mix_bits(global uint *state, global uint *out) {
    size_t i = get_global_id(0);
    out[i] = rotate(state[i], 7u) * 2654435761u;
#if defined(DIVERGE) && defined(__AMDGCN__)
    state[i] += i == 5;
#endif
}
END
hsacc_ok test -mcpu=gfx906 --reference=opencl mix.cl
expect_stdout '^reference: .+' '^1 passed'

run "$HSACC" test -mcpu=gfx906 --reference=opencl -DDIVERGE mix.cl
expect_status 1
expect_stdout 'argument 0.*1 of 64' '\[5\]'

hsacc_fails test -mcpu=gfx906 mix.cl
expect_stdout '^SKIP .*--reference=opencl'

#!/bin/bash
# The code, depfile, messages and exit status are the compiler's, and a further target compiles only that one.
source "$(dirname "$0")/../wrapping.sh"

mkdir 'a "b' found
echo '#define VALUE 0x11112222' >'a "b/value.h'
echo '#define OTHER 0x33334444' >found/other.h
printf '%s\n' '#include <hip/hip_runtime.h>' '#include <value.h>' '#include <other.h>' \
    '__global__ void k(int *p) { int unused; p[0] = VALUE; p[1] = OTHER; p[2] = TEXT[*p] + __FILE__[p[1]]; }' >k.hip
export CPATH=found
flags=(-Wall '-Ia "b' '-DTEXT="a\\b"' --offload-arch=gfx906:xnack- "$PWD/k.hip")
# clang itself, as hipcc passes its arguments through a shell.
HIPCC=(clang++-15 -B/usr/lib/llvm-15/bin --rocm-path=/usr --hip-version=5.2 "--rocm-device-lib-path=$DEVICE_LIBRARIES" -O2)

"${HIPCC[@]}" -c -MD -MF real.d -MT k.o "${flags[@]}" -o real.o 2>real.log
hsacc_ok wrap --no-split-kernels "${HIPCC[@]}" -c -MD -MF k.d -MT k.o "${flags[@]}" -o k.o
expect_same "$STDERR" real.log
expect_same k.d real.d
hsacc_ok cache stats --json
expect_json '.wrap == {"built": 1, "unchanged": []}'
hsacc_ok extract real.o -o real
hsacc_ok extract k.o -o ours
expect_same_code real/* ours/*
expect_equal "$(section ours/* .rodata | od -c)" "$(section real/* .rodata | od -c)"

hsacc_ok wrap "${HIPCC[@]}" -c "${flags[@]}" -o k.o
expect_same "$STDERR" real.log
wrapped -c "${flags[@]}" --offload-arch=gfx1030 -o k.o
expect_stderr 'gfx906:xnack-\) took .* cache hit' 'gfx1030\) took .* cache miss'
echo 'int host() { return 1; }' >>k.hip
wrapped -c "${flags[@]}" -o k.o
expect_stderr 'kernels: 0 compiled, 1 from the cache'
wrapped --cuda-device-only -c "${flags[@]}" -o k.hipfb
expect_bundle k.hipfb gfx906:xnack-

for mistake in '#ifdef' '#ifndef'; do
    printf '%s\n' "$mistake __HIP_DEVICE_COMPILE__" 'int broken = ;' '#endif' >broken.hip
    "${HIPCC[@]}" -c --offload-arch=gfx906 broken.hip 2>real.log && fail 'clang accepts the mistake'
    run "$HSACC" wrap "${HIPCC[@]}" -c --offload-arch=gfx906 broken.hip
    expect_status 1
    expect_same "$STDERR" real.log
    expect_absent broken.o
done

# The optimiser's warnings count under -Werror, unless a pragma says otherwise.
printf '%s\n' '__attribute__((global)) void k(volatile int *p) {' '#pragma unroll' 'while (*p) p += *p; }' >loop.hip
run "$HSACC" wrap "${HIPCC[@]}" -c --offload-arch=gfx906 -Werror --cuda-device-only loop.hip -o loop.o
expect_status 1
expect_stderr 'loop.hip:.*loop not unrolled'
sed -i '1i #pragma clang diagnostic ignored "-Wpass-failed"' loop.hip
hsacc_quiet wrap "${HIPCC[@]}" -c --offload-arch=gfx906 -Werror --cuda-device-only loop.hip -o loop.o

#!/bin/bash
# A command that would make hipcc build a program gets a warning; one that asks for device code does not.
source "$(dirname "$0")/../lib.sh"

has_hip_headers || skip "the toolchain has no HIP headers"
printf '#include <hip/hip_runtime.h>\n__global__ void k() {}\n' | tee app.hip >kernel.hip
printf 'int\nmain (int, char **) { k<<<1, 1>>>(); }\n' >>app.hip
printf '// int main() {}\nconst char *text = "int main() {}";\nint not_main() { return 0; }\n' >>kernel.hip
for arguments in '-o app' '-c' '-c -o app.o' '-fgpu-rdc -c' ''; do
    # shellcheck disable=SC2086 # several words
    hsacc_ok --offload-arch=gfx906 app.hip $arguments
    expect_count "$STDERR" 1 "warning: 'app.hip' has a main\(\), but only its device code was built"
    # shellcheck disable=SC2086
    hsacc_quiet --offload-arch=gfx906 kernel.hip $arguments
done
for arguments in '--genco -o app' '--cuda-device-only -c' '-o app.hsaco' '-o app.hipfb' '-S' '-w -o app'; do
    # shellcheck disable=SC2086
    hsacc_quiet --offload-arch=gfx906 app.hip $arguments
done

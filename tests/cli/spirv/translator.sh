#!/bin/bash
# A missing, crashing or hanging translator concerns only the builds that need it.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
fixture gemm.cl
headers=$("$HSACC" toolchain check --json | jq -r .clang_headers)
copy_system_toolchain copy
mkdir -p copy/lib/clang copy/bin
ln -s "$headers" copy/lib/clang/15
use_empty_cache
export HSACC_TOOLCHAIN=$PWD/copy

hsacc_fails -mcpu=spirv64 gemm.cl
expect_stderr 'has no SPIR-V translator' 'install llvm-spirv-15'
hsacc_ok toolchain pin
expect_no_match toolchain.json spirv-translator

# translator COMMANDS
translator() {
    printf '#!/bin/bash\n%s\n' "$1" >copy/bin/llvm-spirv-15
    chmod +x copy/bin/llvm-spirv-15
}

translator 'echo "giving up, with ${STRAY:-a clean environment}" >&2; kill -ABRT $$'
STRAY=1 hsacc_fails -mcpu=spirv64 gemm.cl
expect_stderr 'translator crashed \(signal SIGABRT\)' 'giving up, with a clean environment'
expect_absent gemm.spv

translator "read -r <'$PWD/stuck.h'"
start_stuck_hsacc -mcpu=spirv64 gemm.cl
kill -TERM "$pid"
expect_stopped_by TERM

# The pin so far does not list the translator, and so takes any.
translator 'exec /usr/bin/llvm-spirv-15 "$@"'
hsacc_quiet -mcpu=spirv64 gemm.cl
hsacc_ok toolchain pin
translator 'exec  /usr/bin/llvm-spirv-15 "$@"'
hsacc_quiet -mcpu=gfx906 gemm.cl
for arguments in '-mcpu=spirv64 gemm.cl' '-mcpu=gfx906 gemm.spv'; do
    # shellcheck disable=SC2086
    hsacc_fails $arguments
    expect_stderr 'spirv-translator: pinned'
done

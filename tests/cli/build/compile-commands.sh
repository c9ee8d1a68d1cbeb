#!/bin/bash
# clangd opens each kernel without errors, by the entries of hsacc build and add_hsaco().
source "$(dirname "$0")/../lib.sh"

source "$CLI_DIR/cmake_projects.sh"
need clangd-15
use_llvm_15
mkdir -p 'source/in clude'
cd source
echo '#define VALUE (N + 1)' >'in clude/value.h'
echo '#include <value.h>
kernel void a(global float *p) { p[get_global_id(0)] = sin(p[VALUE]); }' >a.cl
echo '#include <value.h>
__global__ void b(float *p) { __shared__ float s[VALUE]; s[threadIdx.x] = sinf(*p); __syncthreads(); *p = s[0]; }' >b.hip

# expect_clean FOLDER
expect_clean() {
    for source in a.cl b.hip; do
        run clangd-15 "--compile-commands-dir=$1" "--check=$source" --check-lines=1
        expect_stderr 'Compile command from CDB' 'All checks completed, 0 errors'
    done
}
echo '{"version": 1, "targets": ["gfx906"], "flags": ["-Iin clude"], "kernels": [
    {"name": "a", "sources": ["a.cl"], "matrix": {"N": [3, 4]}}, {"name": "b", "sources": ["b.hip"], "flags": ["-DN=7"]}]}' >hsacc.json
echo '[{"directory": "/", "file": "/host.c", "command": "cc host.c"}]' >compile_commands.json
for _ in 1 2; do hsacc_ok build --compile-commands --dry-run; done
run cat compile_commands.json
expect_json 'length == 3 and .[0].file == "/host.c" and (.[1].arguments | index("-DN=3"))'
expect_clean .
echo '{"kept": 1}' >compile_commands.json
hsacc_fails compile-commands -mcpu=gfx906 a.cl
expect_stderr 'no list of compile commands'
expect_match compile_commands.json kept
rm compile_commands.json

echo 'int main(void) { return 0; }' >main.c
project C <<'END'
add_executable(main main.c)
add_hsaco(a SOURCES a.cl TARGETS gfx906 DEFINITIONS N=1 INCLUDE_DIRECTORIES "in clude" EMBED)
add_hsaco(b SOURCES b.hip TARGETS gfx906 DEFINITIONS N=2 INCLUDE_DIRECTORIES "in clude" OPTIONS --split-kernels)
END
for _ in 1 2; do
    configure -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    build
    run cat "$BINARY/compile_commands.json"
    expect_json '[.[].file | sub(".*/"; "")] | contains(["main.c", "a.cl", "b.hip"])'
done
expect_built
expect_clean "$BINARY"

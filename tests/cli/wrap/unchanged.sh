#!/bin/bash
# A command that hsacc does not fully understand runs unchanged, and -v and cache stats say why.
source "$(dirname "$0")/../wrapping.sh"

need clang++-19 gcc
echo '__attribute__((global)) void k(int *p) { *p = 1; }' >k.hip
echo 'int main(void) { return 0; }' >main.c
bare=(-c -nogpuinc -nogpulib --offload-arch=gfx906)

# expect_unchanged REASON COMMAND...
expect_unchanged() {
    rm -f out real
    "${@:2}" -o out
    mv out real
    hsacc_ok wrap -v "${@:2}" -o out
    expect_stderr "runs unchanged, as $1"
    expect_same out real
}
clang=(clang++-15 -B/usr/lib/llvm-15/bin)
expect_unchanged 'the program is neither' gcc -c main.c
expect_unchanged 'it compiles no HIP' clang-15 -c main.c
expect_unchanged '.* know a flag: -fshort-enums' "${clang[@]}" "${bare[@]}" -fshort-enums --cuda-device-only k.hip
expect_unchanged '.* know a flag: -frecord-command-line' "${clang[@]}" "${bare[@]}" -frecord-command-line --cuda-device-only k.hip
expect_unchanged 'it does not turn one source' "${clang[@]}" "${bare[@]:1}" -E --cuda-device-only k.hip
expect_unchanged ".* no toolchain's own: .*llvm-19" clang++-19 "${bare[@]}" --cuda-device-only k.hip

# A stored result would keep an old date.
echo '__attribute__((global)) void k(int *p) { *p = __DATE__[8]; }' >date.hip
expect_unchanged '.* could not build .*__DATE__' "${clang[@]}" "${bare[@]}" --cuda-device-only date.hip

hsacc_ok cache stats
expect_stdout 'unchanged +2, as hsacc does not know a flag; the last: -frecord'
hsacc_ok cache stats --json
expect_json '.wrap.built == 0 and ([.wrap.unchanged[].count] | add) == 7'
hsacc_ok cache clear
hsacc_ok cache stats --json
expect_json '.wrap.unchanged == []'

run "$HSACC" wrap "${clang[@]}" "${bare[@]}" k.hip @<(echo -fshort-enums -include absent.h)
expect_stderr "'absent.h' file not found"

# The compiler's flags are not hsacc's.
hsacc_ok wrap clang-15 --help
expect_stdout 'clang LLVM compiler'
run "$HSACC" wrap sh -c 'cat; exit 7' <<<text
expect_status 7
expect_stdout '^text$'
hsacc_misuse wrap -v
hsacc_fails wrap no-such-hipcc -c k.hip
expect_stderr "cannot start 'no-such-hipcc'"

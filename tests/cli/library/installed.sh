#!/bin/bash
# The example builds as C and runs against an installed library, after its prefix was moved.
source "$(dirname "$0")/../lib.sh"

need cc cmake nm
need_plain_build "a plain program cannot load a sanitized library"
examples=$CLI_DIR/../../examples
cmake --install "$BUILD_DIR" --prefix "$PWD/first" >/dev/null
mv first moved
library=$(find "$PWD/moved" -name libhsacc.so)
cc -std=c99 -pedantic -Wall -Werror -Imoved/include "$examples/run_saxpy.c" "$library" -o run_saxpy
hsacc_quiet -mcpu=gfx906 "$examples/saxpy.cl"
run env LD_LIBRARY_PATH="${library%/*}" ./run_saxpy gfx906 saxpy.hsaco
expect_status 0
expect_stdout '^12 24 36 48 on simulator'

# The worker that it used was the installed one.
rm moved/libexec/hsacc/hsacc-worker
run env LD_LIBRARY_PATH="${library%/*}" ./run_saxpy gfx906 saxpy.hsaco
expect_status 1
expect_stderr 'cannot find .*hsacc-worker near .*/moved/'

#!/bin/bash
# lint, inspect --for and inspect --runtime refuse just the files that HIP does.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

need llvm-strip-15
fixture identify.cl
hsacc_quiet -mcpu=gfx906 -S identify.cl -o good.s
hsacc_quiet -mcpu=gfx906 good.s -o good.hsaco
ulimit -c 0

# edited NAME SCRIPT
edited() {
    sed -E "$2" good.s >"$1.s"
    expect_different good.s "$1.s"
    hsacc_quiet -mcpu=gfx906 --no-lint "$1.s" -o "$1.hsaco"
}

expect_loadable() {
    load_module gfx906 "$1.hsaco"
    expect_stdout '^GPU 0: gfx906 42$'
    hsacc_quiet lint "$1.hsaco"
    hsacc_ok inspect --for=gfx906 "$1.hsaco"
    hsacc_ok inspect --runtime=rocm-6.3 "$1.hsaco"
}

# expect_refused NAME RULE CAUSE
expect_refused() {
    load_module gfx906 "$1.hsaco"
    if ((status == 0)) || grep -q 'GPU 0:' "$STDOUT"; then fail "HIP has run $1.hsaco"; fi
    hsacc_fails lint "$1.hsaco"
    expect_stdout "^$1.hsaco: $2: .*$3"
    hsacc_fails inspect --for=gfx906 "$1.hsaco"
    expect_stdout 'chosen for gfx906' "$3"
    hsacc_fails inspect --json --for=gfx906 "$1.hsaco"
    expect_json '.objects[0].for | .chosen and (.problems | length == 1)'
    hsacc_fails inspect --runtime=rocm-6.3 "$1.hsaco"
    expect_stdout 'cannot load it' "$3"
}

expect_loadable good
llvm-strip-15 --strip-debug good.hsaco -o without-debug.hsaco
expect_loadable without-debug

edited bare '/\.amdgpu_metadata/,/\.end_amdgpu_metadata/d'
expect_refused bare no-metadata 'no metadata'
edited local '/\.globl|\.protected/d'
expect_refused local descriptor-not-exported "'identify.kd' is not exported"
edited hidden 's/\.protected/.hidden/'
expect_refused hidden descriptor-not-exported "'identify.kd' is not exported"
edited misspelt 's/identify\.kd/identity.kd/'
expect_refused misspelt wrong-symbol "'identity.kd', which is not defined"
edited code 's/identify\.kd/identify/'
expect_refused code wrong-symbol "'identify', which is no descriptor"
llvm-strip-15 good.hsaco -o stripped.hsaco
expect_refused stripped stripped 'symbol table has been stripped'

# The program may define a symbol before it loads the file, so --for leaves that open.
printf '%s\n' .data '.quad elsewhere' | cat good.s - >undefined.s
hsacc_quiet -mcpu=gfx906 --allow-undefined undefined.s -o undefined.hsaco
load_module gfx906 undefined.hsaco
expect_no_match "$STDOUT" 'GPU 0:'
hsacc_fails lint undefined.hsaco
expect_stdout "undefined-symbol: the symbol 'elsewhere'"
hsacc_quiet lint --allow-undefined undefined.hsaco
hsacc_ok inspect --for=gfx906 undefined.hsaco

hsacc_quiet -mcpu=gfx906 -mcode-object-version=5 identify.cl -o new.hsaco
hsacc_fails lint --runtime=rocm-5.0 new.hsaco
expect_stdout 'runtime: code object v5 needs ROCm 5.2'
hsacc_quiet lint --runtime=rocm-5.2 new.hsaco

# shellcheck shell=bash
# For the cases that call add_hsaco() in a project of their own. They say "# labels: cmake", and use the cmake
# and ctest on PATH. The project is in $SOURCE and is built in $BINARY.
need cmake ctest ninja make
unset MAKEFLAGS
SOURCE=$PWD/source
BINARY=$PWD/binary

# project LANGUAGES: writes CMakeLists.txt, with standard input as its body.
project() {
    mkdir -p "$SOURCE"
    cat - >"$SANDBOX/body"
    cat - "$SANDBOX/body" >"$SOURCE/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES $1)
enable_testing()
add_executable(hsacc::program IMPORTED)
set_target_properties(hsacc::program PROPERTIES IMPORTED_LOCATION [[$HSACC]])
include([[$BUILD_DIR/AddHsacoProcessors.cmake]])
include([[$CLI_DIR/../../cmake/AddHsaco.cmake]])
END
}

# kernel NAME [HEADER]: NAME.cl stores VALUE, and its test expects 0x1234abcd.
kernel() {
    local include=
    [[ -z ${2-} ]] || include="#include \"$2\""
    mkdir -p "$SOURCE"
    cat >"$SOURCE/$1.cl" <<END
$include
#ifndef VALUE
#define VALUE 0x1234abcd
#endif
kernel void $1(global uint *out) { *out = VALUE; }
/*!
[config]
kernel_name: $1
[test]
arg_out: 0 buffer uint[1] 0x1234abcd
!*/
END
}

try_configure() { run cmake -S "$SOURCE" -B "$BINARY" -G "${GENERATOR:-Ninja}" -Werror=dev "$@"; }

configure() {
    try_configure "$@"
    expect_status 0
}

build() {
    run cmake --build "$BINARY" --config "${CONFIG:-Debug}"
    expect_status 0
}

# expect_built [NAME...]: a build compiles these add_hsaco() targets and no others, and the next does nothing.
expect_built() {
    build
    expect_equal "built $(sed -n 's/.*Building GPU code //p' "$STDOUT" | sort | xargs)" "built $*"
    build
    expect_no_match "$STDOUT" 'Building|Embedding|Linking|Configuring'
}

# Each edit in turn rebuilds what it touches.
expect_exact_rebuilds() {
    kernel one value.h
    kernel two
    echo '#define VALUE 0x11112222' >"$SOURCE/value.h"
    project NONE <<'END'
add_hsaco(one SOURCES one.cl TARGETS gfx906 gfx90a:xnack-)
add_hsaco(two SOURCES two.cl TARGETS gfx906 DEFINITIONS ${MACRO})
END
    local out=$BINARY${CONFIG:+/$CONFIG}
    configure
    expect_built one two
    configure
    expect_built

    echo '#define VALUE 0x33334444' >"$SOURCE/value.h"
    expect_built one
    expect_constant "$out/one.gfx90a_xnack-.hsaco" 33334444
    rm "$out/one.gfx90a_xnack-.hsaco"
    expect_built one
    configure -DMACRO=VALUE=0x55556666
    expect_built two
    expect_constant "$out/two.hsaco" 55556666
    rm "$SOURCE/value.h"
    kernel one
    expect_built one

    echo '{"version": 1, "flags": ["-DVALUE=0x77778888"]}' >"$SOURCE/toolchain.json"
    touch -d 2001-01-01 "$SOURCE/toolchain.json"
    expect_built one two
    expect_constant "$out/one.gfx906.hsaco" 77778888
    sed -i s/77778888/1999aaaa/ "$SOURCE/toolchain.json"
    expect_built one two
    expect_constant "$out/one.gfx906.hsaco" 1999aaaa
    rm "$SOURCE/toolchain.json"
    expect_built one two
    expect_constant "$out/one.gfx906.hsaco" 1234abcd
}

# expect_embedding LANGUAGE SUFFIX: a program gets the files' bytes through a shared library.
expect_embedding() {
    kernel one value.h
    echo '#define VALUE 0x11112222' >"$SOURCE/value.h"
    cat >"$SOURCE/print.$2" <<'END'
#include "both_hsaco.h"
#include "each_hsaco.h"
#include <stdio.h>
int print(void) {
    fwrite(both_hsaco, 1, both_hsaco_size, stdout);
    fwrite(each_gfx906_hsaco, 1, each_gfx906_hsaco_size, stdout);
    fwrite(each_gfx90a_xnack_off_hsaco, 1, each_gfx90a_xnack_off_hsaco_size, stdout);
    const unsigned char *volatile address = each_gfx90a_xnack_off_hsaco;
    return (size_t)address % 4096 != 0;
}
END
    echo 'int print(void); int main(void) { return print(); }' >"$SOURCE/main.$2"
    project "$1" <<END
add_hsaco(both SOURCES one.cl TARGETS gfx906 gfx90a:xnack- BUNDLE EMBED)
add_hsaco(each SOURCES one.cl TARGETS gfx906 gfx90a:xnack- EMBED)
add_library(print SHARED print.$2)
target_link_libraries(print PRIVATE both each)
add_executable(app main.$2)
target_link_libraries(app PRIVATE print)
END
    local out=$BINARY${CONFIG:+/$CONFIG} value
    configure
    for value in 11112222 33334444; do
        echo "#define VALUE 0x$value" >"$SOURCE/value.h"
        expect_built both each
        expect_constant "$out/each.gfx906.hsaco" $value
        "$out/app" >printed
        cat "$out"/{both.hipfb,each.gfx906.hsaco,each.gfx90a_xnack-.hsaco} >expected
        expect_same printed expected
    done
    readelf -lW "$out/libprint.so" >segments
    expect_match segments 'GNU_STACK.* RW  '
}

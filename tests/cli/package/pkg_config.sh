#!/bin/bash
# pkg-config's flags build the example, after the prefix was moved.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/packages.sh"

need pkg-config
install_and_move
PKG_CONFIG_PATH=$(find "$PREFIX" -name pkgconfig)
export PKG_CONFIG_PATH
expect_equal "hsacc $(pkg-config --modversion hsacc)" "$("$HSACC" --version)"
read -ra flags < <(pkg-config --cflags --libs hsacc)
cc "$PREFIX/share/doc/hsacc/examples/run_saxpy.c" "${flags[@]}" "-Wl,-rpath,$(pkg-config --variable=libdir hsacc)"
succeeds "$PREFIX/bin/hsacc" -mcpu=gfx906 "$PREFIX/share/doc/hsacc/examples/saxpy.cl"
succeeds ./a.out gfx906 saxpy.hsaco
expect_stdout '^12 24 36 48 '

run grep -rIlF -e "$SANDBOX/first" -e "$BUILD_DIR" -e "$CHECKOUT/" "$PREFIX"
expect_status 1

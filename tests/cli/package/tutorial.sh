#!/bin/bash
# docs/tutorial.md, followed to the letter: save its files, run its commands, and see the output that it shows.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/packages.sh"

need make
install_and_move
PATH=$PREFIX/bin:$PATH

awk -v commands=../commands -v shown=../shown '
    /^```$/ { file = ""; next }
    /^```/ { file = $0 == "```sh" ? commands : $0 == "```text" ? shown : name; next }
    file { print >file; next }
    /Save this as `/ { name = $NF; gsub(/[`:]/, "", name) }' "$CHECKOUT/docs/tutorial.md"
expect_files CMakeLists.txt Makefile app.c twice.cl
expect_match ../shown 'tests passed'

without_build_folder bash -e ../commands
while read -r line; do
    grep -qF "$line" "$STDOUT" || fail "the output lacks: $line"
done <../shown

expect_bundle twice.hipfb gfx906 gfx90a
succeeds make -q

#!/bin/bash
# The installed man page is clean, and holds every line of every command's --help.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/packages.sh"

need groff
install_and_move
succeeds groff -man -ww -Tascii -P-cbou -rLL=1000n "$PREFIX/share/man/man1/hsacc.1"
[[ ! -s $STDERR ]] || fail "groff warns"
page=$(tr -s ' \n' ' ' <"$STDOUT")

for command in '' 'toolchain pin' $("$HSACC" --help | sed -nE 's/^  hsacc ([a-z]+).*/\1/p'); do
    # shellcheck disable=SC2086
    "$HSACC" $command --help
done | sed 's/^usage: //' | tr -s ' ' >help
expect_match help '^ --junit=FILE'
while read -r line; do
    [[ $page == *"$line"* ]] || fail "the man page lacks: $line"
done <help

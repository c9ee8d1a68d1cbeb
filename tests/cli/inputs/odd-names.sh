#!/bin/bash
# Spaces, quotes, backslashes and other letters in a file name stay as they are.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl broken.cl
# shellcheck disable=SC2016
for name in 'two words' 'quo"te' 'back\slash' '$(x);%s' 'größe' 'v1.2'; do
    cp scale.cl "$name.cl"
    hsacc_quiet -mcpu=gfx906 "$name.cl"
    expect_hsaco "$name.hsaco" gfx906 scale

    cp broken.cl "$name.cl"
    hsacc_fails -mcpu=gfx906 "$name.cl"
    grep -qF "$name.cl:2:" "$STDERR" || fail "the error does not name $name.cl"
done

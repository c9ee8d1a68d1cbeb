#!/bin/bash
# An output gets the permissions that the umask allows.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
umask 027
hsacc_quiet -mcpu=gfx906 scale.cl
[[ $(stat -c %a scale.hsaco) == @(640|750) ]] || fail "mode $(stat -c %a scale.hsaco)"

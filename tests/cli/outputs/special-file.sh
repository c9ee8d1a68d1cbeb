#!/bin/bash
# An output that is not a regular file, as /dev/null is not, is written to and not replaced.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 scale.cl
mkfifo pipe
timeout 60 cat pipe >received &
hsacc_quiet -mcpu=gfx906 scale.cl -o pipe
[[ -p pipe ]] || fail "the pipe was replaced"
wait $!
expect_same received scale.hsaco

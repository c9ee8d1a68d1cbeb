#!/bin/bash
# GNU make, which counts its tokens at the end, gets them all back, also after a failure.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

need make
one_kernel 'range(6)' '#if N == 4' '#error four' '#endif'
printf 'all: one two\none two:\n\t+-"$$HSACC" build -k -o $@\n' >Makefile
HSACC=$HSACC run make -j3
expect_status 0
expect_no_match "$STDERR" jobserver
expect_equal "$(find one two -name '*.hsaco' | wc -l)" 10

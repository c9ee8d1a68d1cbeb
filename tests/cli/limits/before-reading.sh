#!/bin/bash
# A SPIR-V module past the limit is refused before it is read.
source "$(dirname "$0")/../lib.sh"

need_plain_build "a sanitizer needs more address space than the cap"
printf '\x03\x02\x23\x07' >huge.spv
truncate -s 3G huge.spv
ulimit -v 1500000
hsacc_fails -mcpu=gfx906 huge.spv
expect_stderr 'huge.spv.*256 MiB'

#!/bin/bash
# An undefined symbol is an error with a cure, unless --allow-undefined is given.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture caller.cl
hsacc_fails -mcpu=gfx906,gfx1030 caller.cl
expect_count "$STDERR" 1 'undefined.*helper'
expect_stderr 'note:' '--allow-undefined'
expect_no_temporary_name "$STDERR"
expect_files caller.cl

hsacc_ok -mcpu=gfx906 --allow-undefined caller.cl
expect_elf caller.hsaco DYN gfx906
run readelf --dyn-syms -W caller.hsaco
expect_stdout ' UND helper$'

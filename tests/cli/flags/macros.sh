#!/bin/bash
# -D and -U, joined or separate, apply in order.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture mark.cl
hsacc_quiet -mcpu=gfx906 -D 'JOIN(a, b)=a##b' '-DMARK=JOIN(0x5eed, 0000) + ONE' -DONE mark.cl
expect_constant mark.hsaco 5eed0001
hsacc_quiet -mcpu=gfx906 -DMARK=1 -U MARK -D MARK=0x5eed0002 mark.cl
expect_constant mark.hsaco 5eed0002
hsacc_fails -mcpu=gfx906 -DMARK=1 -UMARK mark.cl
expect_stderr MARK

#!/bin/bash
# @file holds arguments, quoted as for clang, and may name another such file.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture mark.cl
printf '%s\n' '-mcpu=gfx906 "-DMARK=0x5eed0000 + 7"' '@inner.rsp' >outer.rsp
printf '%s\r\n' "-o 'two words.hsaco'" >inner.rsp
hsacc_quiet @outer.rsp mark.cl
expect_constant 'two words.hsaco' 5eed0007

hsacc_refuses -mcpu=gfx906 @missing.rsp mark.cl
expect_stderr 'missing\.rsp'
echo @loop.rsp >loop.rsp
hsacc_refuses -mcpu=gfx906 @loop.rsp mark.cl
expect_stderr 'loop\.rsp'

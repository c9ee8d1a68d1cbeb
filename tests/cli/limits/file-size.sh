#!/bin/bash
# A file of more than 4 GiB is not read.
source "$(dirname "$0")/../limits.sh"

truncate -s 4097M huge.cl huge.rsp huge.program_test hsacc.json
expect_refused "huge.cl' is larger than the limit of 4 GiB" -mcpu=gfx906 huge.cl
expect_refused "huge.rsp' is larger than the limit of 4 GiB" @huge.rsp
expect_refused "huge.program_test' is larger than the limit of 4 GiB" test huge.program_test
expect_refused "hsacc.json' is larger than the limit of 4 GiB" build hsacc.json

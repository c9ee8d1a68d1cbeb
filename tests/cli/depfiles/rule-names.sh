#!/bin/bash
# -MT names the rule as it is, and -MQ quotes the name for make.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
# shellcheck disable=SC2016
hsacc_quiet -mcpu=gfx906 -MMD -MFk.d -MT '$(plain)' -MQ '$(quoted)' scale.cl
expect_match k.d '^\$\(plain\) \$\$\(quoted\):'

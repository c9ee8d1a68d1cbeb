#!/bin/bash
# Every target that is listed as supported compiles.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_ok targets --json
targets=$(jq -r '[.targets[] | select(.supported) | .name] | join(",")' "$STDOUT")
hsacc_ok "-mcpu=$targets" scale.cl
for target in ${targets//,/ }; do expect_hsaco "scale.$target.hsaco" "$target" scale; done

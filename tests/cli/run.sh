#!/bin/bash
# Runs the cases without ctest, for a machine or chroot that has none:
#   HSACC=build/bin/hsacc [HSACC_TOOLCHAIN=PREFIX] bash tests/cli/run.sh ['LABEL|LABEL...']
set -uo pipefail

label=${1:-cli}
passed=0 failed=0 skipped=0
for case in "$(dirname "$0")"/*/*.sh; do
    [[ $label == cli ]] || grep -qE "^# labels:.* ($label)( |\$)" "$case" || continue
    name=$(basename "$(dirname "$case")")/$(basename "$case" .sh)
    output=$(timeout 180 bash "$case" 2>&1 </dev/null)
    case $? in
    0) passed=$((passed + 1)) ;;
    77) skipped=$((skipped + 1)) && echo "$name: $output" ;;
    *) failed=$((failed + 1)) && printf '%s: FAILED\n%s\n' "$name" "$output" ;;
    esac
done
echo "$passed passed, $failed failed, $skipped skipped"
((failed == 0 && passed > 0))

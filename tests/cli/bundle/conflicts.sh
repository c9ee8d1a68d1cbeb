#!/bin/bash
# Duplicates and illegal feature mixes are refused, naming both files.
source "$(dirname "$0")/../containers.sh"

hip_clang 19 one --cuda-device-only -o both.hipfb
code_object gfx1030 fine.hsaco
code_object gfx906 again.hsaco
code_object gfx90a any.hsaco
echo old >out
hsacc_misuse bundle both.hipfb fine.hsaco again.hsaco -o out
expect_stderr "'both.hipfb' and 'again.hsaco': .*gfx906 twice"
hsacc_misuse bundle any.hsaco fine.hsaco both.hipfb -o out
expect_stderr "'any.hsaco' and 'both.hipfb': gfx90a and gfx90a:xnack\+ .*names xnack"
expect_equal "$(cat out)" old

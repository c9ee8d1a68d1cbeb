#!/bin/bash
# Names are predictable, stay inside the folder, and are never too long.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

one_kernel '-1, "8/2", 5, "1" + "+1" * 150, "1" + "+1" * 151'
edit_manifest '.kernels[0].exclude = [{N: 5}]'
hsacc_quiet build
expect_hsaco out/k.N--1.gfx906.hsaco gfx906 k
expect_hsaco out/k.N-8_2F2.gfx906.hsaco gfx906 k
list_outputs >listed
expect_count listed 4 .
expect_count listed 2 '^k\.N-[1+]{179}\.[0-9a-f]{16}\.gfx906\.hsaco '

#!/bin/bash
# -mcpu picks a processor's entries; a feature drops those that set it the other way.
source "$(dirname "$0")/../containers.sh"

hip_clang 19 one --offload-arch=gfx90a:xnack- --cuda-device-only -o k.hipfb
expect_picks() {
    hsacc_quiet extract k.hipfb "-mcpu=$1" -o out
    expect_equal "$(ls -A out)" "$(printf 'k.%s.hsaco\n' "${@:2}")"
    rm -r out
}
expect_picks gfx906 gfx906
expect_picks gfx90a gfx90a_xnack+ gfx90a_xnack-
expect_picks gfx90a:xnack- gfx90a_xnack-
expect_picks gfx906:xnack+,gfx90a:sramecc+:xnack+ gfx906 gfx90a_xnack+

for targets in gfx1030 gfx906,gfx1030; do
    hsacc_fails extract k.hipfb -mcpu=$targets -o out
    expect_stderr "'k.hipfb' holds no code for gfx1030" 'gfx906, gfx90a:xnack\+, gfx90a:xnack-'
    expect_absent out
done

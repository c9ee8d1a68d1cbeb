#!/bin/bash
# A library that Debian built: seven device entries, with the kernels that their symbols name.
source "$(dirname "$0")/../containers.sh"

library=/usr/lib/x86_64-linux-gnu/librocrand.so.1
[[ -f $library ]] || skip "librocrand1 is not installed"
section $library .hip_fatbin >fatbin
expect_like_bundler 15 fatbin $library

hsacc_ok extract --json $library -o out
cp "$STDOUT" extracted.json
hsacc_ok inspect --json $library
expect_json '.objects | length == 7 and all(.entry == "hipv4-amdgcn-amd-amdhsa--" + .target)'
for i in {0..6}; do
    expect_equal "$(jq -r ".objects[$i].kernels[].name" "$STDOUT" | sort)" \
        "$(readelf --dyn-syms -W "$(jq -r ".objects[$i].path" extracted.json)" | sed -n 's/.* \(.*\)\.kd$/\1/p' | sort)"
done

#!/bin/bash
# make reads back names with spaces, dollars and hashes.
source "$(dirname "$0")/../lib.sh"

mkdir 'my src'
# shellcheck disable=SC2016
headers=('a b.h' 'cost$x.h' 'no#1.h')
for header in "${headers[@]}"; do
    touch "my src/$header"
    echo "#include \"$header\""
done >'my src/k 1.cl'
hsacc_quiet -mcpu=gfx906 -MMD -MF k.d 'my src/k 1.cl'
for file in "${headers[@]}" 'k 1.cl'; do
    expect_rebuild k.d 'k 1.hsaco' "my src/$file"
done

#!/bin/bash
# -g adds valid debug information that names the file relative to its folder.
source "$(dirname "$0")/../lib.sh"

need llvm-dwarfdump-22
mkdir src
(cd src && fixture scale.cl saxpy.hip)
for source in scale.cl saxpy.hip; do
    hsacc_quiet -mcpu=gfx906 -g src/$source -o k.hsaco
    run llvm-dwarfdump-22 --debug-info k.hsaco
    expect_status 0
    expect_stdout "DW_AT_name.*\"(\./)?$source\"" "DW_AT_decl_file.*$source" DW_TAG_formal_parameter
done
hsacc_quiet -mcpu=gfx906 src/scale.cl
run readelf -SW scale.hsaco
expect_no_match "$STDOUT" '\.debug_info'

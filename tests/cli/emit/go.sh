#!/bin/bash
# The Go structs have exported fields that, written one after another, lie where LLVM's tools say.
source "$(dirname "$0")/../lib.sh"

need llvm-readelf-15
fixture arguments.cl
hsacc_ok -mcpu=gfx906 -mcode-object-version=5 -cl-kernel-arg-info arguments.cl
hsacc_ok inspect --emit=go arguments.hsaco
expect_stdout '^package kernels$' '^type MixedArgs struct' 'Data +driver\.Ptr' 'Shared +driver\.LocalPtr' \
    'V +\[4\]float32' 'HiddenGlobalOffsetX +int64'
expect_count "$STDOUT" 1 '^import .*mgpusim'
expect_no_match "$STDOUT" $'^\t[^A-Z]'
awk '/^type / { at = 0; if (seen[$2]++) print "repeated", $2; owner = $2 }
     /^\t/ {
         if (seen[owner, $1]++) print "repeated", $1
         count = $2 ~ /^\[/ ? substr($2, 2) + 0 : 1
         size = count * ($2 ~ /32$|LocalPtr$/ ? 4 : $2 ~ /64$|Ptr$/ ? 8 : $2 ~ /16$/ ? 2 : 1)
         if ($1 !~ /^Pad/ || $2 !~ /byte$/) print at "\n" size
         at += size
     }
     /^}/ { print at }' "$STDOUT" >actual
llvm-readelf-15 --notes arguments.hsaco |
    awk '/ \.(offset|size):/ || (/\.kernarg_segment_size:/ && $NF > 0) { print $NF }' >expected
expect_same actual expected

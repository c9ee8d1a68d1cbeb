#!/bin/bash
# Each language is read however it was saved.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/saved/forms.bash"

plain k.hip <<<'extern "C" __global__ void k(unsigned *out) { *out = 0x5eed0000 + __LINE__; } // caf@'
echo 'kernel void k(global uint *out) { *out = 0x5eed0001; }' >seed.cl
hsacc_ok -mcpu=gfx906 -S -emit-llvm seed.cl -o -
{ echo '; caf@' && cat "$STDOUT"; } | plain k.ll
hsacc_ok -mcpu=gfx906 -S seed.cl -o -
{ echo '// caf@' && cat "$STDOUT"; } | tee "$SANDBOX/plain/k.S" | plain k.s

# Tabs are left out, as the metadata in assembly is YAML.
for file in k.hip k.ll k.s k.S; do
    saved_as latin-1 <"$SANDBOX/plain/$file" | saved_as crlf | saved_as no-final-newline | saved_as mark >$file
    hsacc_quiet -mcpu=gfx906 $file -o $file.hsaco
    expect_constant $file.hsaco 5eed0001
    hsacc_ok verify $file.hsaco

    saved_as utf-16le-mark <"$SANDBOX/plain/$file" >$file
    hsacc_fails -mcpu=gfx906 $file
    expect_stderr "'$file' is UTF-16"
done

#!/bin/bash
# Nothing is written through a link in the folder. The folder itself may be one.
source "$(dirname "$0")/../containers.sh"

hip_clang 19 one --cuda-device-only -o k.hipfb
echo precious >outside
mkdir out
last=out/k.gfx90a_xnack+.hsaco
for destination in ../outside ../missing ..; do
    ln -s $destination $last
    hsacc_fails extract k.hipfb -o out
    expect_stderr 'xnack\+.hsaco.* is a link'
    expect_files k.hipfb outside $last
    rm $last
done

ln outside $last
ln -s out shortcut
hsacc_quiet extract k.hipfb -o shortcut
expect_hsaco $last gfx90a:xnack+ one
expect_equal "$(cat outside)" precious

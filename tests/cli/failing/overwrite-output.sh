#!/bin/bash
# Two outputs of one run never share a path.
# labels: compile
source "$(dirname "$0")/../lib.sh"

mkdir a b
fixture scale.cl
cp scale.cl a/k.cl
cp scale.cl b/k.cl
hsacc_refuses -mcpu=gfx906 --each a/k.cl b/k.cl -o out/
expect_stderr 'out/k\.hsaco'
hsacc_refuses -mcpu=gfx906 --each scale.cl a/k.cl -o one.hsaco
hsacc_refuses -mcpu=gfx906 -MD -MF ./k.hsaco scale.cl -o k.hsaco
expect_stderr 'k\.hsaco'
hsacc_refuses -mcpu=gfx906 -MD scale.cl -o k.d
expect_files scale.cl a/k.cl b/k.cl

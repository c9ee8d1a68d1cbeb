#!/bin/bash
# Features reach the ELF flags, and the file's name in canonical order.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906,gfx90a:xnack-,gfx908:xnack+:sramecc- scale.cl
expect_files scale.cl scale.{gfx906,gfx90a_xnack-,gfx908_sramecc-_xnack+}.hsaco
expect_hsaco scale.gfx908_sramecc-_xnack+.hsaco gfx908:sramecc-:xnack+ scale
run readelf -h scale.*.hsaco
expect_stdout 'gfx906, xnack any, sramecc any' 'gfx90a, xnack off, sramecc any' 'gfx908, xnack on, sramecc off'

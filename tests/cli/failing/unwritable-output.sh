#!/bin/bash
# An output that cannot be written is named, with the reason.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_fails -mcpu=gfx906 scale.cl -o scale.cl/k.hsaco
expect_stderr 'scale\.cl/k\.hsaco' 'Not a directory'
mkdir scale.hsaco
hsacc_refuses -mcpu=gfx906 scale.cl
expect_stderr 'scale\.hsaco' 'directory|folder'
expect_files scale.cl

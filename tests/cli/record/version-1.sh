#!/bin/bash
# A build record of version 1 keeps opening. Never change the stored file.
source "$(dirname "$0")/../lib.sh"

need llvm-objcopy-15
fixture scale.cl record-v1.json
hsacc_quiet -mcpu=gfx906 --no-record scale.cl
llvm-objcopy-15 --add-section .hsacc.record=record-v1.json scale.hsaco old.hsaco

hsacc_ok inspect --json old.hsaco
# shellcheck disable=SC2016 # jq's variable
expect_json --slurpfile stored record-v1.json '.objects[0].record == $stored[0]'
hsacc_ok inspect old.hsaco
expect_stdout 'comgr 2\.4' 'rebuild +SOURCE_DATE_EPOCH=0 hsacc -mcpu=gfx906 .*-DTILE=16 .*scale\.cl'

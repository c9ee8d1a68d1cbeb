#!/bin/bash
# Buffers come from .npy and raw files, and results go to either.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/arrays.sh"

fixture launch.cl
npy x.npy '<f4' '(2, 2)' f 1 2 3 4
raw y.bin f 10 20 30 40
scale=(run launch.cl --kernel scale --global 4 --arg -0.5 --arg in:x.npy)

hsacc_ok "${scale[@]}" --arg 'out:z.npy:float[2,2]'
expect_stderr 'ran scale on simulator \(gfx906'
npy expected.npy '<f4' '(2, 2)' f -0.5 -1 -1.5 -2
expect_same z.npy expected.npy

hsacc_ok "${scale[@]}" --arg inout:y.bin:y.npy
npy expected.npy '<f4' '(4,)' f 9.5 19 28.5 38
expect_same y.npy expected.npy

hsacc_ok "${scale[@]}" --arg inout:y.bin:y.bin
raw expected.bin f 9.5 19 28.5 38
expect_same y.bin expected.bin

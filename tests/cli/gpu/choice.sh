#!/bin/bash
# auto takes a GPU for the targets that one runs; gpu never takes the simulator.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

fixture add_one.cl launch.cl
on_gpus gfx900 0 test -mcpu=gfx900,gfx906 add_one.cl --json
expect_json '[.programs[].device] == ["simulated GPU 0 (gfx900)", "simulator (gfx906)"]'
on_gpus gfx900 0 test -mcpu=gfx900 --device=sim add_one.cl
expect_stdout 'device: simulator \(gfx900\)'
on_gpus gfx900 1 test -mcpu=gfx900:xnack+ --device=gpu add_one.cl
expect_stdout 'no GPU runs gfx900:xnack\+: this machine has gfx900:xnack-' '^0 passed'

say=(run launch.cl --kernel say --global 1 --arg 7)
on_gpus gfx900 0 "${say[@]}"
expect_stderr 'ran say on simulated GPU 0 \(gfx900\)'
on_gpus gfx900 1 "${say[@]}" -mcpu=gfx906 --device=gpu
expect_stderr 'no GPU runs gfx906'
on_gpus gfx900 0 "${say[@]}" --stats
expect_stderr 'ran say on simulator'
hsacc_misuse "${say[@]}" --stats --device=gpu

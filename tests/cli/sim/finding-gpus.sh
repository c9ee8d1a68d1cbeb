#!/bin/bash
# The tools and files by which scripts find a GPU show the virtual ones.
source "$(dirname "$0")/../lib.sh"

need rocminfo rocm_agent_enumerator
on_two() { hsacc_ok sim -mcpu=gfx906,gfx1030 -- "$@"; }
on_two rocminfo
expect_stdout 'Name: +gfx906' 'Name: +gfx1030'
on_two rocm_agent_enumerator
expect_stdout '^gfx906$' '^gfx1030$'
on_two sh -c 'test -c /dev/kfd && test -w /dev/dri/renderD129 && test ! -e /dev/dri/renderD130'

# ROCm SMI stops at a node with no io_links, and takes a card's place on the bus from its link.
on_two ls /sys/class/kfd/kfd/topology/nodes/0/io_links
on_two readlink /sys/class/drm/card1
expect_stdout '/0000:02:00.0/drm/card1$'
on_two cat /sys/class/drm/card1/device/vendor /sys/class/kfd/kfd/topology/nodes/2/properties /sys/module/amdgpu/initstate
expect_stdout '^0x1002$' '^location_id 512$' '^hive_id 0$' '^live$'

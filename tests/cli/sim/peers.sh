#!/bin/bash
# Each virtual GPU has its own memory and queues, and copies between them arrive.
source "$(dirname "$0")/../lib.sh"

expect_scenes gfx906,gfx906 peers
expect_scenes gfx90a,gfx803 peers

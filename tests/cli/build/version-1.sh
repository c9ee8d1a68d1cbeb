#!/bin/bash
# A manifest and an index of version 1 keep opening. Never change the two stored files.
source "$(dirname "$0")/../lib.sh"

fixture staged.cl manifest-v1.json index-v1.json
hsacc_ok build manifest-v1.json --baseline index-v1.json
expect_stdout '^baseline: 4 compared, [0-4] worse, 0 new, 0 gone$'
expect_bundle out/both.hipfb gfx803 gfx906

# Keys may be added, but none may go or change its type.
shape() { jq -r 'paths(scalars != null) as $path | "\($path) \(getpath($path) | type)"' "$1" | sort; }
shape index-v1.json >old
shape out/index.json >new
comm -12 old new >kept
expect_same old kept

#!/bin/bash
# Targets come from the files' content, and LLVM's bundlers give the same bytes back.
source "$(dirname "$0")/../containers.sh"

need clang-offload-bundler-19 clang-offload-bundler-22
targets=(gfx906 gfx90a:xnack+ gfx90a:xnack-)
for i in 0 1 2; do code_object "${targets[i]}" $i.gfx1030.hsaco; done
hsacc_quiet bundle ./*.hsaco -o plain
hsacc_quiet bundle ./*.hsaco -o small --offload-compress
expect_bundle plain "${targets[@]}"
expect_equal "$(head -c 4 small)" CCOB
for bundler in clang-offload-bundler-{19,22}; do
    for bundle in plain small; do
        for i in 0 1 2; do
            unbundle "$bundler" $bundle "${targets[i]}" entry
            expect_same entry $i.gfx1030.hsaco
        done
    done
done
hsacc_ok bundle ./*.hsaco -o -
expect_same "$STDOUT" plain

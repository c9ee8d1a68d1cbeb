#!/bin/bash
# Sources, folders, outputs and hsacc itself may be symbolic links.
source "$(dirname "$0")/../lib.sh"

mkdir real store
cp "$CLI_DIR/data/add_one.cl" real/
ln -s real folder
ln -s real/add_one.cl source.cl
ln -s store/kept.hsaco output.hsaco
ln -s "$HSACC" program
HSACC=$PWD/program

hsacc_quiet -mcpu=gfx906 real/add_one.cl
for source in source.cl folder/add_one.cl; do
    hsacc_quiet -mcpu=gfx906 $source -o output.hsaco
    [[ -L output.hsaco ]] || fail "the link was replaced"
    expect_same_code store/kept.hsaco add_one.hsaco
    hsacc_ok verify output.hsaco
done
for tests in source.cl folder; do
    hsacc_ok test -mcpu=gfx906 $tests
    expect_stdout '^2 passed'
done

hsacc_refuses -mcpu=gfx906 real/add_one.cl -o source.cl
expect_same real/add_one.cl "$CLI_DIR/data/add_one.cl"

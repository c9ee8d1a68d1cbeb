#!/bin/bash
# Every text file of a project gives the same code and test results, however it was saved.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/saved/forms.bash"

plain_project
for form in plain "${FORMS[@]}"; do
    mkdir "$form" && cd "$form"
    save_all "$form"
    hsacc_quiet @flags.rsp k.cl
    expect_constant k.hsaco 5eed0123
    expect_same_code k.hsaco ../plain/k.hsaco
    hsacc_quiet build
    expect_constant out/k.*.hsaco 5eed0123
    hsacc_ok test @flags.rsp --junit=report.xml .
    expect_stdout '^2 passed, 0 failed, 0 skipped'
    cd ..
done

cd all
hsacc_ok verify k.hsaco
hsacc_ok run @flags.rsp k.cl --kernel k --global 1 --arg 'out:value:uint[1]'
expect_equal "$(number_at value 0 4)" $((0x5eed0123))
hsacc_ok toolchain pin
expect_equal "$(jq -r .comment toolchain.json)" café

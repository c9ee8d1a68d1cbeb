#!/bin/bash
# The installed completion offers commands, flags and values.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/packages.sh"

install_and_move
PATH=$PREFIX/bin:$PATH
touch kernel.cl

# offers LINE prints what a tab at the end of the line offers. Bash splits words at "=".
offers() {
    # shellcheck disable=SC2016
    bash -c 'source "$1"
        COMP_LINE=$2 COMP_POINT=${#2}
        read -ra COMP_WORDS <<<"${2//=/ = }"
        [[ $2 != *" " ]] || COMP_WORDS+=("")
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _hsacc hsacc
        echo "${COMPREPLY[*]:-nothing}"' - "$PREFIX/share/bash-completion/completions/hsacc" "$1"
}

expect_equal "$(offers 'hsacc insp')" inspect
expect_equal "$(offers 'hsacc ker')" kernel.cl
expect_equal "$(offers 'hsacc toolchain ins')" install
expect_equal "$(offers 'hsacc cache cl')" clear
expect_equal "$(offers 'hsacc k.cl --no-cac')" --no-cache
expect_equal "$(offers 'hsacc test --jun')" --junit=
expect_equal "$(offers 'hsacc --jun')" nothing
expect_equal "$(offers 'hsacc test --device=s')" sim
expect_equal "$(offers 'hsacc -mcpu=gfx906,gfx90a')" gfx906,gfx90a
expect_equal "$(offers 'hsacc sim -- app --he')" nothing

#!/bin/bash
# make follows a header in a folder of any name, and carries on once it is gone.
# labels: compile
source "$(dirname "$0")/../lib.sh"

need make
echo '#include <h.h>' >k.cl
for folder in 'a;b' 'a|b' 'a%b' '=b' 'a=b' '~b' 'a:b' 'a\ b' 'a\#b' 'a\b' $'a\tb' $'a\nb' $'\rb'; do
    mkdir "$folder" && touch -d yesterday "$folder/h.h"
    hsacc_quiet -mcpu=gfx906 -MMD -MP -I "./$folder" k.cl
    printf 'k.hsaco: ; @true\ninclude k.d\n' >Makefile
    for step in "0 true" "1 touch -d tomorrow" "1 rm"; do
        read -ra words <<<"$step"
        "${words[@]:1}" "$folder/h.h"
        run env -u MAKEFLAGS make -rq
        [[ $status == "${words[0]}" ]] || fail "make gives $status after '${words[1]}' in '$folder'"
    done
done

cp k.cl 'a=b/k.cl' && touch 'a=b/h.h'
hsacc_quiet -mcpu=gfx906 -MMD -I a=b a=b/k.cl
expect_rebuild k.d k.hsaco a=b/h.h

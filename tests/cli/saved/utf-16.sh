#!/bin/bash
# UTF-16 is named as the cause, and a folder's tests are not passed over because of it.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/saved/forms.bash"

need iconv
plain_project
for form in "${UTF16_FORMS[@]}"; do
    while read -r file command; do
        save_all plain
        saved_as "$form" <"$SANDBOX/plain/$file" >"$file"
        # shellcheck disable=SC2086
        run "$HSACC" $command
        expect_status 1 2
        cat "$STDOUT" "$STDERR" >"$SANDBOX/said"
        expect_match "$SANDBOX/said" UTF-16 "$file"
    done <<'END'
k.cl            @flags.rsp k.cl
k.cl            test @flags.rsp .
k.cl            run @flags.rsp k.cl --kernel k --global 1 --arg null
k.cl            build
value.h         @flags.rsp k.cl
k.program_test  test @flags.rsp .
flags.rsp       @flags.rsp k.cl
toolchain.json  @flags.rsp k.cl
hsacc.json      build
END
done

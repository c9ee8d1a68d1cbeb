#!/usr/bin/env bash
# includes.sh COMPILER FOLDERS ALLOWED FORBIDDEN...
set -euo pipefail
driver=$(dirname "$0")/../../driver
compiler=$1
IFS=';' read -ra folders <<<"$2"

includes() {
    LC_ALL=C "$compiler" -E -x c "${folders[@]/#/-I}" - <<<"#include \"$1\"" 2>&1 >/dev/null
}

includes "$3"
for header in "${@:4}"; do
    [[ -f $driver/$header ]] || { echo "there is no driver/$header" && exit 1; }
    if said=$(includes "$header") || ! grep -qE "$header(: No such file|' file not found)" <<<"$said"; then
        echo "$header is on the include path" && exit 1
    fi
done

# A relative path would get round the include path.
if grep -rnE '#include "[^"]*\.\./' "$driver"; then exit 1; fi

#!/bin/bash
# labels: compile
# #pragma once tells a link from a copy with the same content, and so does the cache.
source "$(dirname "$0")/../cache.sh"

printf '%s\n' '#pragma once' '#ifdef VALUE' '#undef VALUE' '#define VALUE 0x22222222' '#else' \
    '#define VALUE 0x11111111' '#endif' >a.h
kernel_after '#include "a.h"' '#include "b.h"' >k.cl
cp a.h b.h
expect_miss '' 22222222 k.cl
ln -sf a.h b.h
expect_miss '' 11111111 k.cl

#!/bin/bash
# A worker that is killed, as when memory runs out, is an error; an earlier output stays, and the next run works.
source "$(dirname "$0")/../lib.sh"

# With -E the pipe is read just once. A full compile first tries a scan, whose failure it survives.
printf '#include "stuck.h"\nint mark;\n' >k.cl
# The first process forks the last, which compiles.
for pick in head tail; do
    echo earlier >k.i
    start_stuck_hsacc -mcpu=gfx906 -E k.cl -o k.i
    kill -KILL "$($pick -n 1 <<<"$children")"
    wait "$pid" && status=0 || status=$?
    exec 3>&-
    rm stuck.h
    expect_status 1
    expect_stderr 'error: .*compiler' '[Kk]illed|SIGKILL'
    expect_equal "$(cat k.i)" earlier
    expect_files k.cl k.i
done

echo >stuck.h
hsacc_quiet -mcpu=gfx906 -E k.cl -o k.i
expect_match k.i 'int mark;'

#!/bin/bash
# A file with no GPU code is an error for every command that reads containers.
source "$(dirname "$0")/../containers.sh"

need ar gcc
echo 'int plain;' >plain.c
gcc -c plain.c
ar rcs plain.a plain.o
touch empty.hsaco
for file in plain.c plain.o plain.a empty.hsaco missing.hsaco; do
    for command in 'extract -o out' 'bundle -o out' inspect; do
        read -ra words <<<"$command"
        hsacc_fails "${words[@]}" $file
        expect_stderr "$file"
    done
done
expect_absent out

#!/bin/bash
# A value keeps its semicolons, brackets and backslashes on the way to the compiler.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

mkdir -p 'source/in;[clude'
cat >'source/in;[clude/checks.h' <<'END'
#define TEXT_OF(...) #__VA_ARGS__
#define EXPECT(name, text) _Static_assert(__builtin_strcmp(TEXT_OF(name), text) == 0, #name);
EXPECT(ESCAPED, "a;b;") EXPECT(NAMED, "a") EXPECT(AFTER, "b") EXPECT(BOTH, "a;b") EXPECT(INSIDE, "a;b") EXPECT(FETCHED, "a;b")
EXPECT(LISTED, "a") EXPECT(SECOND, "b") EXPECT(SPLIT, "a") EXPECT(OFF, "b") EXPECT(BRACKETED, "a[1;2]")
EXPECT(OPENS, "[") EXPECT(CLOSES, "]]]") EXPECT(OPENS_INSIDE, "[") EXPECT(SLASHES, "\"\\\\;\\n\"")
EXPECT(QUOTE, "';'") EXPECT(LAST, "1")
END
kernel one checks.h
macros=$(
    cat <<'END'
  "-DESCAPED=a\;b\;" "-DNAMED=a$<SEMICOLON>-DAFTER=b" "-DBOTH=a\\$<SEMICOLON>b" "$<1:-DINSIDE=a\;b>" "$<0:-DLAST=2\;3>"
  "-DLISTED=a;-DSECOND=b" "$<1:-DSPLIT=a$<SEMICOLON>-DOFF=b>" "-DBRACKETED=a[1;2]" "-DOPENS=["
  "$<1:-DOPENS_INSIDE=[>" [[-DSLASHES="\\\;\n"]] "-DQUOTE='\;'" "-DCLOSES=]]]" -DLAST
  INCLUDE_DIRECTORIES "absent\\" "in\;[clude" SOURCES one.cl TARGETS gfx906 TEST
END
)
project NONE <<END
add_library(settings INTERFACE)
set_property(TARGET settings PROPERTY MACRO "FETCHED=a\;b")
add_hsaco(defined DEFINITIONS $<TARGET_PROPERTY:settings,MACRO> ${macros//-D/})
add_hsaco(flagged OPTIONS -D$<TARGET_PROPERTY:settings,MACRO> $macros)
END
for GENERATOR in Ninja 'Unix Makefiles'; do
    BINARY=$PWD/$GENERATOR
    configure
    build
    expect_hsaco "$BINARY/defined.hsaco" gfx906 one
    expect_same_code "$BINARY"/{defined,flagged}.hsaco
done
run ctest --test-dir "$BINARY"
expect_stdout '100% tests passed.* out of 2'

# expect_refused PATTERN ARGUMENTS
expect_refused() {
    project NONE <<<"add_hsaco(one SOURCES one.cl TARGETS gfx906 $2)"
    try_configure
    expect_status 1
    expect_stderr "$1"
}
expect_refused 'OUTPUT_NAME cannot hold a semicolon' 'OUTPUT_NAME "a\;b"'
expect_refused "unknown argument 'a;\[b'" 'BUNDLE "a\;[b"'
expect_refused "expression in '.<1:A' lacks" 'DEFINITIONS $<1:A B'

# cmake -DSOURCE=embed.c -DFILES=file;... -DSYMBOLS=name;... -P AddHsacoEmbedSource.cmake
#
# Writes a source, valid as C and as C++, from which the assembler reads the files themselves.
cmake_minimum_required(VERSION 3.21)

# Code objects in a bundle lie at multiples of a page. The symbols are hidden, so that two shared libraries
# may use one name. The digest changes the text with the bytes, which compiler caches need.
set(template [[
/* MD5 @digest@ */
__asm__(".pushsection .rodata.@symbol@, \"a\", %progbits\n"
        ".balign 4096\n"
        ".globl @symbol@, @symbol@_size\n"
        ".hidden @symbol@, @symbol@_size\n"
        ".type @symbol@, %object\n"
        ".type @symbol@_size, %object\n"
        "@symbol@: .incbin \"@path@\"\n"
        ".size @symbol@, . - @symbol@\n"
        ".balign 8\n"
        "@symbol@_size: .dc.a @size@\n"
        ".size @symbol@_size, . - @symbol@_size\n"
        ".popsection\n");
]])

set(text "")
foreach(path symbol IN ZIP_LISTS FILES SYMBOLS)
  file(MD5 "${path}" digest)
  file(SIZE "${path}" size)
  foreach(reader assembler compiler)
    string(REGEX REPLACE "([\\\\\"])" "\\\\\\1" path "${path}")
  endforeach()
  string(CONFIGURE "${template}" part @ONLY)
  string(APPEND text "${part}")
endforeach()
file(WRITE "${SOURCE}" "${text}")

// DOT(text) runs one instruction on `a`, `b` and `c`, which are %1, %2 and %0, and appends %0 to `out`.
#pragma once

#define DOT(text)                                                                                            \
    do {                                                                                                     \
        uint d = c;                                                                                          \
        __asm(text : "+v"(d) : "v"(a), "v"(b));                                                              \
        *out++ = d;                                                                                          \
    } while (0)

// LLVM 15 has no macro for a generation, so the targets that are tested on it are named.
#if defined(__gfx803__)
#define GENERATION 8
#elif defined(__GFX9__) || defined(__gfx900__) || defined(__gfx906__) || defined(__gfx908__) ||              \
    defined(__gfx90a__)
#define GENERATION 9
#elif defined(__GFX12__)
#define GENERATION 12
#elif defined(__GFX11__)
#define GENERATION 11
#else
#define GENERATION 10
#endif

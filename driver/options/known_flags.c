#include "options/known_flags.h"

#include "base/text.h"

#include <fnmatch.h>

// Each table holds patterns for fnmatch.
// clang-format off
static const char *const path_flags[] = {"-I", "-iquote", "-isystem", "-idirafter", "-include", "-imacros", NULL};
static const char *const passing_flags[] = {"-mllvm", "-Xclang", "-Xlinker", NULL};

static const char *const without_effect[] = {
    "-W", "-W?", "-W?[!,]*", "-w", "-R*", "-pedantic*", "-f*diagnostics*", "-ferror-limit=*", "-fmessage-length=*",
    "-f*-backtrace-limit=*", "-f*show-column", "-fansi-escape-codes", "-P", "-C", "-d[MD]",
    "-cl-std=[Cc][Ll]1.2", "-std=c++17", // the defaults
    NULL};
// clang is given relative names, so an absolute prefix matches none of the project's.
static const char *const absolute_maps[] = {"-ffile-prefix-map=/*", "-fdebug-prefix-map=/*", "-fmacro-prefix-map=/*", NULL};

// "-fno-" and "-mno-" count as "-f" and "-m".
static const char *const trusted[] = {
    "-mcpu=gfx*", "-mcode-object-version=?", "-cl-*", "-std=*", "-[DU][A-Za-z_]*", "-O", "-O[0-4sgz]", "-Ofast",
    "-g", "-g[0-3]", "-ggdb", "-ggdb[0-3]", "-gdwarf", "-gdwarf-[2-5]", "-gline-tables-only", "-gembed-source", "-gz",
    "-pthread", "-nogpulib", "-nogpuinc", "-nostdinc", "-nostdinc++", "--allow-undefined", "--split-kernels", "--gpu-max-threads-per-block=*",
    "--spec-constant=*", "--hip-path=*", "--rocm-path=*", "--sysroot=*", "--gcc-install-dir=*", "--gcc-toolchain=*",
    "-mwavefrontsize64", "-mcumode", "-mtgsplit", "-mxnack", "-msram-ecc", "-mamdgpu-ieee", "-munsafe-fp-atomics",
    "-mprintf-kind=*", "-ffast-math", "-ffinite-math-only", "-funsafe-math-optimizations", "-fassociative-math",
    "-freciprocal-math", "-fapprox-func", "-fsigned-zeros", "-fhonor-nans", "-fhonor-infinities", "-fmath-errno",
    "-ffp-contract=*", "-ffp-model=*", "-fdenormal-fp-math=*", "-fgpu-rdc", "-fgpu-flush-denormals-to-zero",
    "-fcuda-flush-denormals-to-zero", "-fgpu-approx-transcendentals", "-fhip-fp32-correctly-rounded-divide-sqrt",
    "-funroll-loops", "-fvectorize", "-fslp-vectorize", "-finline", "-finline-functions", "-fbuiltin", "-fwrapv",
    "-fstrict-aliasing", "-fsigned-char", "-funsigned-char", "-fexceptions", "-frtti", "-fvisibility=*", "-fPIC", "-fpic",
    "-fPIE", "-fpie", "-m64", "-fvisibility-inlines-hidden", "-fstrict-overflow", "-fstack-protector", "-fstack-protector-*",
    "-fstack-clash-protection", "-fcf-protection*", "-fplt", "-fcommon", "-fasynchronous-unwind-tables", "-fpermissive",
    "-ftemplate-depth=*", "-fconstexpr-depth=*", "-fconstexpr-steps=*", "-fbracket-depth=*", 
    "-fhip-new-launch-api", "-foffload-uniform-block", "-fdenormal-fp-math-f32=*", "-ftrapping-math",
    "-ffunction-sections", "-fdata-sections", "-fomit-frame-pointer", "-fdebug-macro", "-fstandalone-debug",
    "-ffile-prefix-map=*", "-fdebug-prefix-map=*", "-fmacro-prefix-map=*", "-fdebug-compilation-dir=*",
    "-Wl,-[sS]", "-Wl,--strip-all", "-Wl,--strip-debug", "-Wl,--gc-sections", "-Wl,--no-undefined", "-Wl,--build-id",
    NULL};
static const char *const trusted_for_llvm[] = {
    "-amdgpu-early-inline-all*", "-amdgpu-function-calls*", "-amdgpu-kernarg-preload-count=*", "-inline-threshold=*",
    "-unroll-threshold=*", "-unroll-count=*", "-amdgpu-enable-hipstdpar", NULL};
static const char *const trusted_for_clang[] = {"--hipstdpar", NULL};
// clang-format on

static bool is_one_of(const char *flag, const char *const *patterns) {
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, flag, 0) == 0)
            return true;
    return false;
}

static bool has_operand(const StrList *flags, size_t i) {
    return i + 1 < flags->count &&
           (is_one_of(flags->items[i], path_flags) || is_one_of(flags->items[i], passing_flags));
}

void known_flags_select_recorded(StrList *selected, const StrList *flags) {
    const char *level = "-O3";
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (has_operand(flags, i))
            STRLIST_ADD(selected, flag, flags->items[++i]);
        else if (text_starts_with(flag, "-O"))
            level = flag;
        else if (!is_one_of(flag, without_effect) && !is_one_of(flag, absolute_maps))
            strlist_add(selected, flag);
    }
    if (!text_equal(level, "-O3"))
        strlist_add(selected, level);
    selected->failed |= flags->failed;
}

static bool is_trusted(const char *flag) {
    Buffer positive = {0};
    if (text_starts_with(flag, "-fno-") || text_starts_with(flag, "-mno-"))
        buffer_printf(&positive, "%.2s%s", flag, flag + strlen("-fno-"));
    bool found = is_one_of(flag, trusted) || is_one_of(buffer_text(&positive), trusted);
    buffer_free(&positive);
    return found;
}

static const char *find_unknown(const StrList *flags, bool passes_idle_flags, bool passes_llvm_options) {
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (!has_operand(flags, i)) {
            if (!is_trusted(flag) && !(passes_idle_flags && is_one_of(flag, without_effect)))
                return flag;
            continue;
        }
        const char *operand = flags->items[++i];
        bool is_path = is_one_of(flag, path_flags) && !strchr("@-", *operand);
        if (!is_path &&
            !(text_equal(flag, "-mllvm") && (passes_llvm_options || is_one_of(operand, trusted_for_llvm))) &&
            !(text_equal(flag, "-Xclang") && is_one_of(operand, trusted_for_clang)))
            return operand;
    }
    return NULL;
}

const char *known_flags_find_untrusted(const StrList *flags) {
    return find_unknown(flags, false, false);
}

const char *known_flags_find_unsafe(const StrList *flags, ShortcutKind kind) {
    return find_unknown(flags, true, kind == SHORTCUT_BEFORE_IR);
}

bool known_flags_map_absolute_paths(const StrList *flags) {
    for (size_t i = 0; i < flags->count; i++)
        if (is_one_of(flags->items[i], absolute_maps))
            return true;
    return false;
}

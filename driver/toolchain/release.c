#include "toolchain/release.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/user_folder.h"
#include "base/text.h"

// Users pin a release by its name, so its compiler never changes. Other builds make a new release.

// rocm-comgr, rocr-runtime, hip-runtime-amd, clang-19 (for its headers), llvm-spirv-19, and all they need.
static const CondaPackage rocm_6_3[] = {
    {"_openmp_mutex", "4.5", "20_gnu", "1dd3fffd892081df9726d7eb7e0dea6198962ba775bd88842135a4ddb4deb3c9"},
    {"bzip2", "1.0.8", "hda65f42_10", "1a0d382c515ebf55f8ee1f38c8b81bc95af5c2acc42ad53b66bc5df932032f96"},
    {"c-ares", "1.34.8", "hebe6cf0_2", "9c37cc233238adf366ea75b0e845662a5be07ceadf62e458183516369340274b"},
    {"ca-certificates", "2026.10.18", "hbd8a1cb_0",
     "d65aa0c8990f34e1e86e6b505c8a149fea6cfbfcccef087a77c0bcb0b4fbe159"},
    {"clang-19", "19.1.7", "default_h99862b1_8",
     "76136780627eb35712f0575dc193a52b0c1dc72c3c3618265b25b52b2d4b5a8a"},
    {"elfutils", "0.194", "h849f50c_0", "f71eae7dc8ff9392d225d2d529691b2db16289b7d8009646eeb1adf0caf3937b"},
    {"gmp", "6.3.0", "hfd2156b_3", "f36c336efc874f346a53a9011f67e997f9faac505562cc18c13b6d399cfe61c7"},
    {"gnutls", "3.8.13", "h18acefa_0", "dbdbb714064914281c755650bc54e1855412e7e2f4c99ad171b5123ed704b2b1"},
    {"hip-runtime-amd", "6.3.3", "hecca717_2",
     "2260ad5df9703f57b4391cd1189a203113e5804d77849dff1969a42769d89ee9"},
    {"icu", "78.3", "py310h44b86e0_2", "9f07834f0c546ab14d885ce0366285f61f44e326c0edd1fc63b8294e113ae432"},
    {"keyutils", "1.6.3", "h7cc23a3_1", "dd053c96dcb0dcfd59422aefea9d2fe937a190167f34fba7893ec1e10a7e8963"},
    {"krb5", "1.22.2", "hbc21106_2", "2a5c38c85e63df84c4e69ee71439841ce570d259ae3060627bb9a49a938d66f4"},
    {"libarchive", "3.8.9", "gpl_h3152399_101",
     "bfae027a67d02325cd6b75edd60beb67cf24483af9df0ae9ef74d4438e41c806"},
    {"libclang-cpp19.1", "19.1.7", "default_h99862b1_8",
     "815f4dbfd0061239d825b2d8a13e48253e669cd54c55ec0d3c4c20dc8163cadb"},
    {"libcurl", "8.23.0", "ha042cf0_0", "d2db14d80efb4f2e76e76561c633f1767f7543987f2bcb54a067a9d264d432ab"},
    {"libdrm", "2.4.129", "h7cc23a3_0", "ea46b0ca0fa16af1f8b329b740e6cd8b4577c5378fa8717b28a885f70668633d"},
    {"libedit", "3.1.20260512", "pl5321h373387f_0",
     "45301f14f4eb66da57cfaf2d265f3eeee73f8b07e99614ee3afc5b26eea91126"},
    {"libev", "4.33", "h280c20c_3", "e4418f68d01a6307c4431b585c71b584f40189877364e542ee87deb777f5e85b"},
    {"libffi", "3.7.0", "h81df57d_1", "c8c7583ef063bc3c430f1d48298e5ad24f796a35c22ed5b14183325825a61106"},
    {"libgcc", "16.2.0", "ha9f2e26_7", "e031634c3a928f9594eba868bc46ef5230d6571a364a0c63215b06c4563bfcea"},
    {"libgcc-ng", "16.2.0", "h69a702a_7", "03b54d7008de080a17cc2174b0e4acd6d06e1c981b2eb19846f46d8f59966034"},
    {"libgomp", "16.2.0", "he0feb66_7", "92a0bb350c7be6a4eedcb4e111c60aefd176018e6b1c009a6e025dbe9bbcd758"},
    {"libiconv", "1.18", "h0cb94f2_3", "f943117edb9cd4d9c61cc972eee5a34291dc55ea7a6e9e38da104995841cbcb6"},
    {"libidn2", "2.3.8", "hfac485b_1", "cc38c900b9a20fe75e61cbb594e749c57a06d96510722f5ddfa309682062b065"},
    {"libllvm19", "19.1.7", "hf7376ad_2", "8310e3bf47af086ef9d4434d69139c888e2c13b66d8815d6dc5e7c272a267538"},
    {"libllvmspirv19", "19.1.13", "hb733f1b_0",
     "60a8dcefe35ab438731c21afb7c6f6e465a441019173ee254d696142a747c802"},
    {"liblzma", "5.8.3", "hb03c661_1", "9787df8c22a59c9a70d3e5a10db9ad663485e75e9ccc3f09bd092cb7b95e0dab"},
    {"libmicrohttpd", "1.0.10", "hc2fc477_0",
     "2c27ceb7c159ee3d6ea8b333dfc8d7bede5d8bfd325df677d4c292e24a0dd7dc"},
    {"libnghttp2", "1.68.1", "h74cf4be_1",
     "11a2f54a6f391e25738bce0023e6ef499600147bbcf21c1fa69d2e251b03cc6a"},
    {"libnuma", "2.0.18", "hb03c661_4", "db0a0fc67104196afe6732ff055b30829f984f4cf1e8efff4ea5b2bbb1640da2"},
    {"libpciaccess", "0.19", "hb03c661_1",
     "addc80c69d362a9e6c40305c493139a8e9ee504b2f45a6687dbdaa9da3c6183c"},
    {"libpsl", "0.23.1", "hd9e3e90_1", "09e8effdc89bc5d021349318d32b85594f5b8d8e3ab8f90a85b81f8fe695a566"},
    {"libsqlite", "3.54.1", "h13e7031_0", "07b3c98282022f05781122d073f84e944bfb4299946e8457ece3ce6c384ff78e"},
    {"libssh2", "1.11.1", "h6154650_1", "7e463000fa1cba3f3a6597b776f6ab301d425a96e3bc20d0d9d76a3b9f237aa3"},
    {"libstdcxx", "16.2.0", "h934c35e_7", "fa7018298629fc429971fffd6ecba3d27a7b02e4e890d6a93ea01ffebe8cb745"},
    {"libtasn1", "4.21.0", "hb03c661_1", "566a9d39a9a89ee0ef7cb8ab36de0ab9f01b74039347cab727179da32fb44168"},
    {"libunistring", "0.9.10", "h7f98852_0",
     "e88c45505921db29c08df3439ddb7f771bbff35f95e7d3103bf365d5d6ce2a6d"},
    {"libxml2", "2.15.4", "h7df9aa5_1", "8c32be9e8720bc413d2b4267517459d7d71fad4a5f398a2aa8319b6d7b8a00e6"},
    {"libxml2-16", "2.15.4", "hf3af7cc_1",
     "d1906463070c21f3215cd5de93164f31c44d5bac6ae9b5d8f5adf42b1e304039"},
    {"libzlib", "1.3.2", "h25fd6f3_3", "eb8a0db0aa570124f7d2a93d7c7f596e3390df5e047818d873baad32985fc736"},
    {"llvm-spirv-19", "19.1.13", "hb733f1b_0",
     "8c27ef5c0b2a8003ef14ba7638fa2516f2b937ac00bce88186523077e8c106ed"},
    {"lz4-c", "1.10.0", "hee9eb32_2", "b8c0e930183e6b7f83cd35ace102f2b8c2f0faae41dc05255dc72f247dfc556a"},
    {"lzo", "2.10", "hebe6cf0_1003", "a0a1400198e5302d8367f2ed53437ee3cc41dbc463cb481921ce765578780b7a"},
    {"ncurses", "6.6", "hdb14827_1", "5d46557214ed184381dafe835b7c94a474a1c3b307a08a250b1ea4779b44ffb3"},
    {"nettle", "3.10.1", "h5ef0d04_1", "9f08df8a8d6660c4c5d8c810da2da2a5b099cd00ca30e1174be6d8df27a82120"},
    {"openssl", "3.6.5", "h781a0a9_0", "9c1533f1cf784f0e250919c0c9762d0b0e6bc727a79290ffb7cea1ceca1d038c"},
    {"p11-kit", "0.26.5", "h8d769aa_2", "16bcb050de08f5423b0e898dea9eb08a66ff93c1b347233137ffc17b2ec7e66c"},
    {"rocm-comgr", "6.3.3", "h4e8538b_0", "2cd762cd06c2c8cea2d945687165720e90df35a33f48bb833b5a4a925675c22f"},
    {"rocr-runtime", "6.3.3", "h8077cac_2",
     "b6abdc6ddde050d91e6d68e56f8dbbfc08964d13f885796208779080eeba9037"},
    {"spirv-tools", "2024.3", "h84d6215_0",
     "e8e22bb9122186e40848484d75c2937936343c7f33136d6de9112a3405d45cb5"},
    {"zstd", "1.5.7", "hb78ec9c_7", "47d682b9f6d6ec9eb1a6e6c3e75ea6273e899e78fb7fc59f81d39745009fbc60"},
};

static const DebianPackage rocm_7_0[] = {
#include "toolchain/release_rocm_7_0.def"
};

#define OLDER_PROCESSORS                                                                                     \
    " gfx9-generic gfx10-1-generic gfx10-3-generic gfx11-generic gfx12-generic gfx90a gfx90c gfx600 gfx601 " \
    "gfx602 gfx700 gfx701 gfx702 gfx703 gfx704 gfx705 gfx801 gfx802 gfx803 gfx805 gfx810 gfx900 gfx902 "     \
    "gfx904 gfx906 gfx908 gfx909 gfx942 gfx1010 gfx1011 gfx1012 gfx1013 gfx1030 gfx1031 gfx1032 gfx1033 "    \
    "gfx1034 gfx1035 gfx1036 gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1200 gfx1201 "

static const Release releases[] = {
    {.name = "rocm-7.0",
     .processors = OLDER_PROCESSORS "gfx950 gfx1153 gfx9-4-generic ",
     .debian_packages = rocm_7_0,
     .package_count = COUNT_OF(rocm_7_0),
     .snapshot = FORKY_SNAPSHOT},
    {.name = "rocm-6.3",
     .processors = OLDER_PROCESSORS "gfx940 gfx941 ",
     .conda_packages = rocm_6_3,
     .package_count = COUNT_OF(rocm_6_3)},
};

const Release *release_at(size_t index) {
    return index < COUNT_OF(releases) ? &releases[index] : NULL;
}

const Release *release_by_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(releases); i++)
        if (text_equal(releases[i].name, name))
            return &releases[i];
    return NULL;
}

const Release *release_for_processor(const char *processor) {
    for (size_t i = 0; i < COUNT_OF(releases); i++)
        for (const char *at = releases[i].processors; at; at = strchr(at + 1, ' ')) {
            const char *rest = text_after(at + 1, processor);
            if (rest && *rest == ' ')
                return &releases[i];
        }
    return NULL;
}

bool release_suggest(const Release *release, const char *does, Error *err) {
    Arena arena = {0};
    bool installed = release_find(&arena, release) != NULL;
    arena_free(&arena);
    return installed ? error_note(err, "--toolchain=%s picks one that %s", release->name, does)
                     : error_note(err, "'hsacc toolchain install %s' adds one that %s", release->name, does);
}

const char *release_prefix(Arena *arena, const Release *release) {
    const char *data = user_data_folder(arena);
    return data ? arena_printf(arena, "%s/toolchains/%s", data, release->name) : NULL;
}

const char *release_marker(Arena *arena, const char *prefix) {
    return path_join(arena, prefix, "hsacc-installed.json");
}

const char *release_find(Arena *arena, const Release *release) {
    const char *prefix = release_prefix(arena, release);
    return prefix && file_exists(release_marker(arena, prefix)) ? prefix : NULL;
}

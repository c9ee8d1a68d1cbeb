// Installing small made-up packages from a server on this machine, on good days and bad.

#include "scratch.h"

#include "base/hash.h"
#include "base/text.h"
#include "install/install.h"

#include <archive.h>
#include <archive_entry.h>
#include <netinet/in.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>

#define PREFIX "data/toolchains/made-up"

typedef struct {
    const char *name, *content, *link, *hard_link;
    mode_t type;
} Entry;

typedef enum { SERVE_WHOLE, SERVE_CUT, SERVE_ALTERED, SERVE_LONGER, SERVE_NOTHING } Service;

static struct {
    int socket;
    pthread_t thread;
    const char *address;
    _Atomic Service service;
    atomic_uint requests;
    Buffer package;
} server;

static la_ssize_t collect(struct archive *archive, void *out, const void *data, size_t size) {
    (void)archive;
    buffer_add(out, data, size);
    return (la_ssize_t)size;
}

static void add_entry(struct archive *archive, Entry made, Bytes content) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, made.name);
    archive_entry_set_mode(entry, (made.type ? made.type : made.link ? AE_IFLNK : AE_IFREG) | 0755);
    archive_entry_set_symlink(entry, made.link);
    archive_entry_set_hardlink(entry, made.hard_link);
    archive_entry_set_size(entry, (la_int64_t)content.size);
    assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
    archive_write_data(archive, content.data, content.size);
    archive_entry_free(entry);
}

// `entries` ends in one without a name.
static void make_package(const Entry *entries) {
    Buffer files = {0};
    struct archive *archive = archive_write_new();
    archive_write_set_format_gnutar(archive);
    archive_write_add_filter_xz(archive);
    archive_write_set_bytes_in_last_block(archive, 1);
    archive_write_open(archive, &files, NULL, collect, NULL);
    for (; entries->name; entries++)
        add_entry(archive, *entries, bytes_of_text(entries->content ? entries->content : ""));
    archive_write_free(archive);

    buffer_truncate(&server.package, 0);
    archive = archive_write_new();
    archive_write_set_format_ar_bsd(archive);
    archive_write_set_bytes_in_last_block(archive, 1);
    archive_write_open(archive, &server.package, NULL, collect, NULL);
    add_entry(archive, (Entry){.name = "debian-binary"}, bytes_of_text("2.0\n"));
    add_entry(archive, (Entry){.name = "data.tar.xz"}, buffer_bytes(&files));
    archive_write_free(archive);
    buffer_free(&files);
}

static void answer(int client) {
    char request[4096] = "";
    for (size_t size = 0; !strstr(request, "\r\n\r\n");) {
        ssize_t got = read(client, request + size, sizeof request - size - 1);
        if (got <= 0)
            return;
        size += (size_t)got;
    }
    server.requests++;
    bool found =
        server.service != SERVE_NOTHING && text_starts_with(request, "GET /debian/pool/c%2B%2B_1.deb ");
    Buffer reply = {0};
    buffer_printf(&reply, "HTTP/1.1 %s\r\nConnection: close\r\nContent-Length: %zu\r\n\r\n",
                  found ? "200 OK" : "404 Not Found",
                  server.package.size + (server.service == SERVE_LONGER ? 100 : 0));
    buffer_add_bytes(&reply, buffer_bytes(&server.package));
    buffer_add_zeros(&reply, server.service == SERVE_LONGER ? 100 : 0);
    reply.data[reply.size - 20] ^= server.service == SERVE_ALTERED;
    send(client, reply.data, reply.size - (server.service == SERVE_CUT ? 50 : 0), MSG_NOSIGNAL);
    buffer_free(&reply);
}

static void *serve(void *unused) {
    for (int client; (client = accept(server.socket, NULL, NULL)) >= 0; close(client))
        answer(client);
    return unused;
}

static int start(void **state) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    server.socket = socket(AF_INET, SOCK_STREAM, 0);
    if (scratch_enter(state) != 0 || bind(server.socket, (struct sockaddr *)&address, size) != 0 ||
        listen(server.socket, 1) != 0 || getsockname(server.socket, (struct sockaddr *)&address, &size) != 0)
        return -1;
    server.address = arena_printf(&scratch_arena, "http://127.0.0.1:%u/debian", ntohs(address.sin_port));
    setenv("HSACC_DATA_DIR", "data", 1);
    setenv("no_proxy", "*", 1);
    return pthread_create(&server.thread, NULL, serve, NULL);
}

static int stop(void **state) {
    shutdown(server.socket, SHUT_RDWR);
    pthread_join(server.thread, NULL);
    close(server.socket);
    buffer_free(&server.package);
    return scratch_leave(state);
}

static const Release *made_up_release(void) {
    static Digest digest;
    static DebianPackage package = {"pool/c++_1.deb", 0, digest.hex};
    static const Release release = {
        .name = "made-up", .debian_packages = &package, .package_count = 1, .snapshot = "20260102T030405Z"};
    digest = hash_bytes(buffer_bytes(&server.package));
    package.size = server.package.size;
    return &release;
}

static bool install(Service service, Error *err) {
    folder_remove("data");
    server.service = service;
    return release_install(made_up_release(), &(InstallOptions){.mirror = server.address}, err);
}

static void assert_refused(Service service, const char *cause, const char *advice) {
    Error err;
    assert_false(install(service, &err));
    assert_contains(err.message, cause);
    assert_contains(err.note, advice);
    StrList left = {0};
    folder_list(&left, "data/toolchains");
    assert_int_equal(left.count, 1);
    assert_string_equal(left.items[0], "made-up.lock");
    strlist_free(&left);
}

static const Entry ordinary[] = {{.name = "./", .type = AE_IFDIR},
                                 {.name = "./usr/include/a.h", .content = "text"},
                                 {.name = "./usr/include/sub/link.h", .link = "../../include/a.h"},
                                 {.name = "./usr/include/twin.h", .hard_link = "./usr/include/a.h"},
                                 {.name = "./usr/lib/libhsa-runtime64.so", .link = "libhsa-runtime64.so.1"},
                                 {0}};

TEST(files_and_links_arrive) {
    Error err;
    make_package(ordinary);
    assert_true(install(SERVE_WHOLE, &err));
    assert_non_null(release_find(&scratch_arena, made_up_release()));
    assert_string_equal(scratch_read(PREFIX "/usr/include/sub/link.h").data, "text");
    assert_string_equal(scratch_read(PREFIX "/usr/include/twin.h").data, "text");
    assert_false(folder_exists(PREFIX "/usr/lib"));
}

TEST(an_export_installs_with_no_server) {
    Error err;
    make_package(ordinary);
    assert_true(install(SERVE_WHOLE, &err));
    server.requests = 0;
    assert_true(release_export(made_up_release(), "kept", &(InstallOptions){0}, &err));
    assert_true(bytes_equal(scratch_read("kept/c++_1.deb"), buffer_bytes(&server.package)));
    folder_remove("data");
    assert_true(release_install(made_up_release(),
                                &(InstallOptions){.folder = "kept", .mirror = server.address}, &err));
    assert_string_equal(scratch_read(PREFIX "/usr/include/a.h").data, "text");
    assert_int_equal(server.requests, 0);
}

TEST(a_bad_download_is_named) {
    make_package(ordinary);
    assert_refused(SERVE_ALTERED, "has SHA-256", "--mirror");
    assert_refused(SERVE_LONGER, "is longer than", "--mirror");
    assert_refused(SERVE_CUT, "cannot download pool/c++_1.deb", "try again");
    assert_refused(SERVE_NOTHING, "has no pool/c++_1.deb", "2026-01-02");
}

TEST(no_entry_leaves_the_prefix) {
    const char *absolute = path_join(&scratch_arena, scratch_folder, "escaped");
    scratch_write("secret", "text");
    const Entry packages[][3] = {
        {{.name = "../../../escaped"}},
        {{.name = "./usr/../../../../escaped"}},
        {{.name = absolute}},
        {{.name = "./usr/up", .link = "../../../.."}, {.name = "./usr/up/escaped"}},
        {{.name = "./././usr//up", .link = "../../../.."}},
        {{.name = "./usr/up", .link = scratch_folder}, {.name = "./usr/up/escaped"}},
        {{.name = "./usr/top", .link = ".."}, {.name = "./usr/up", .link = "top/.."}},
        {{.name = "./escaped", .hard_link = "../../../secret"}},
    };
    for (size_t i = 0; i < COUNT_OF(packages); i++) {
        make_package(packages[i]);
        assert_refused(SERVE_WHOLE, "leads outside", "");
        assert_false(file_exists("escaped"));
    }
    make_package((Entry[]){
        {.name = "./usr/a/top", .link = "../.."}, {.name = "./usr/a/top/up", .link = "../.."}, {0}});
    assert_refused(SERVE_WHOLE, "symlink", "");
    make_package((Entry[]){{.name = "./pipe", .type = AE_IFIFO}, {0}});
    assert_refused(SERVE_WHOLE, "not a file", "");
}

// A limit on the size of files stands for a full disk. The package itself is far smaller than what it holds.
TEST(a_full_disk_is_named) {
    enum { LIMIT = 100000 };
    static char large[2 * LIMIT];
    memset(large, 'x', sizeof large - 1);
    make_package((Entry[]){{.name = "./usr/large", .content = large}, {0}});
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){LIMIT, before.rlim_max});
    assert_refused(SERVE_WHOLE, "cannot write 'usr/large': File too large", "HSACC_DATA_DIR");
    setrlimit(RLIMIT_FSIZE, &before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_and_links_arrive),  cmocka_unit_test(an_export_installs_with_no_server),
        cmocka_unit_test(a_bad_download_is_named), cmocka_unit_test(no_entry_leaves_the_prefix),
        cmocka_unit_test(a_full_disk_is_named),
    };
    return cmocka_run_group_tests(tests, start, stop);
}

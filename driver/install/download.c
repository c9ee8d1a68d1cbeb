#include "install/download.h"

#include "base/arena.h"
#include "base/os/interrupt.h"
#include "base/text.h"

#include <curl/curl.h>
#include <stdlib.h>

enum { PATIENCE_SECONDS = 60, MOST_REDIRECTS = 10, HTTP_NOT_FOUND = 404, HTTP_GONE = 410 };

struct Mirror {
    Arena arena;
    const char *address; // ends in a slash
    const char *name;
    CURL *curl;
    char reason[CURL_ERROR_SIZE];
};

static bool read_address(Mirror *mirror, const char *address, Error *err) {
    CURLU *url = curl_url();
    char *name = NULL;
    CURLUcode code = url ? curl_url_set(url, CURLUPART_URL, address, 0) : CURLUE_OUT_OF_MEMORY;
    if (code == CURLUE_OK && (code = curl_url_set(url, CURLUPART_PASSWORD, NULL, 0)) == CURLUE_OK)
        code = curl_url_get(url, CURLUPART_URL, &name, 0);
    mirror->name = arena_text(&mirror->arena, name ? name : "");
    mirror->address = arena_printf(&mirror->arena, "%s%s", address, text_ends_with(address, "/") ? "" : "/");
    curl_free(name);
    curl_url_cleanup(url);
    if (code != CURLUE_OK)
        return error_usage(err, "'%s' is not a mirror's address",
                           strchr(address, '@') ? strrchr(address, '@') : address) ||
               error_note(err, "give the http://, https:// or file:// address that holds Debian's pool/; "
                               "--from takes a folder of packages");
    return arena_check(&mirror->arena, err);
}

static size_t receive(const char *data, size_t one, size_t size, void *context) {
    (void)one;
    Download *download = context;
    size_t room = (size_t)download->size + 1 - download->content.size;
    buffer_add(&download->content, data, size < room ? size : room);
    download->on_data(download->context, download->content.size);
    return size < room && !download->content.failed ? size : 0;
}

static int is_interrupted(void *context, curl_off_t total, curl_off_t done, curl_off_t to_send,
                          curl_off_t sent) {
    (void)context, (void)total, (void)done, (void)to_send, (void)sent;
    Error ignored;
    return !interrupt_check(&ignored);
}

Mirror *mirror_open(const char *address, Error *err) {
    Mirror *mirror = calloc(1, sizeof *mirror);
    if (!mirror) {
        (void)error_no_memory(err);
        return NULL;
    }
    CURL *curl = mirror->curl = curl_easy_init();
    if (!(curl || error_set(err, "libcurl does not start")) || !read_address(mirror, address, err)) {
        mirror_close(mirror);
        return NULL;
    }
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "hsacc/" HSACC_VERSION);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, mirror->reason);
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)PATIENCE_SECONDS);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)PATIENCE_SECONDS);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_interrupted);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    return mirror;
}

void mirror_close(Mirror *mirror) {
    if (!mirror)
        return;
    curl_easy_cleanup(mirror->curl);
    arena_free(&mirror->arena);
    free(mirror);
}

const char *mirror_name(const Mirror *mirror) {
    return mirror->name;
}

static CURLcode transfer(Download *download, Mirror *mirror) {
    Buffer url = {0};
    buffer_add_text(&url, download->path);
    buffer_replace_all(&url, "+", "%2B"); // some servers read it as a space
    curl_easy_setopt(mirror->curl, CURLOPT_URL,
                     arena_printf(&mirror->arena, "%s%s", mirror->address, buffer_text(&url)));
    buffer_free(&url);
    curl_easy_setopt(mirror->curl, CURLOPT_WRITEDATA, download);
    return curl_easy_perform(mirror->curl);
}

bool mirror_fetch(Download *download, Mirror *mirror, Error *err) {
    CURLcode code = transfer(download, mirror);
    if (!interrupt_check(err) || !buffer_check(&download->content, err))
        return false;
    if (code == CURLE_OK || download->content.size > download->size)
        return true;
    long answer = 0;
    curl_easy_getinfo(mirror->curl, CURLINFO_RESPONSE_CODE, &answer);
    download->is_missing =
        answer == HTTP_NOT_FOUND || answer == HTTP_GONE || code == CURLE_FILE_COULDNT_READ_FILE;
    if (download->is_missing)
        return error_set(err, "%s has no %s", mirror->name, download->path);
    return error_set(err, "cannot download %s from %s: %s", download->path, mirror->name,
                     *mirror->reason ? mirror->reason : curl_easy_strerror(code)) ||
           error_note(err, "try again, or name another mirror with --mirror=URL; a proxy is read from "
                           "http_proxy and https_proxy");
}

#include "worker/requests.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "toolchain/wire.h"
#include "worker/lookups.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// A handler fills the fields of its answer. When it fails, it leaves a log in the first or sets `err`.
typedef bool Handler(Buffer answer[WIRE_MAX_FIELDS], const Comgr *comgr, const WireMessage *request,
                     Error *err);

static bool replace_standard_input(Bytes content, Error *err) {
    int fd = memfd_create("input", 0);
    if (fd < 0)
        return error_system(err, errno, "cannot create a memory file");
    bool ok = file_write_fd(fd, content, "standard input", err) && lseek(fd, 0, SEEK_SET) == 0 &&
              dup2(fd, STDIN_FILENO) >= 0;
    close(fd);
    return ok;
}

static bool run_clang(Buffer answer[], const Comgr *comgr, const WireMessage *request, Error *err) {
    if (chdir(wire_text(request, 0)) != 0)
        return error_system(err, errno, "cannot enter '%s'", wire_text(request, 0));
    StrList arguments = {0}, libraries = {0};
    strlist_unpack(&arguments, request->fields[1]);
    lookups_list_libraries(&libraries);

    lookups_find_stub(&arguments);
    lookups_report_to(&answer[2]);
    bool ok = strlist_check(&arguments, err) && replace_standard_input(request->fields[2], err) &&
              comgr_run_clang(&answer[1], &answer[0], comgr, &arguments);
    lookups_note_libraries(&libraries, &arguments);
    lookups_report_to(NULL);
    lookups_find_stub(NULL);
    strlist_free(&libraries);
    strlist_free(&arguments);
    return ok;
}

static void add_llvm_files(Buffer *out) {
    StrList libraries = {0};
    lookups_list_libraries(&libraries);
    for (size_t i = 0; i < libraries.count; i++) {
        const char *name = path_name(libraries.items[i]);
        if (strstr(name, "LLVM") || strstr(name, "clang") || strstr(name, "liblld"))
            buffer_printf(out, "%s\n", libraries.items[i]);
    }
    out->failed |= libraries.failed;
    strlist_free(&libraries);
}

static bool describe(Buffer answer[], const Comgr *comgr, const WireMessage *request, Error *err) {
    (void)request, (void)err;
    comgr_add_version(&answer[0], comgr);
    comgr_add_isa_names(&answer[1], comgr);
    add_llvm_files(&answer[2]);
    return true;
}

static bool unpack_libraries(Buffer answer[], const Comgr *comgr, const WireMessage *request, Error *err) {
    (void)answer;
    if (setenv("TMPDIR", wire_text(request, 0), 1) != 0)
        return error_no_memory(err);
    comgr_spill_device_libraries(comgr);
    return true;
}

static bool read_hiprtc_header(Buffer answer[], const Comgr *comgr, const WireMessage *request, Error *err) {
    (void)comgr;
    void *library = dlopen(wire_text(request, 0), RTLD_LAZY | RTLD_LOCAL);
    const char *text = library ? dlsym(library, "__hipRTC_header") : NULL;
    const unsigned *size = library ? dlsym(library, "__hipRTC_header_size") : NULL;
    if (!text || !size)
        return error_set(err, "'%s' has no built-in HIP header", wire_text(request, 0));
    buffer_add(&answer[0], text, strnlen(text, *size));
    return true;
}

static size_t add_instruction_line(Buffer *lines, Buffer *text, const Comgr *comgr, Bytes code) {
    buffer_truncate(text, 0);
    size_t size = comgr_disassemble(text, comgr, code);
    if (size == 0) {
        buffer_truncate(text, 0);
        size = code.size < sizeof(uint32_t) ? code.size : sizeof(uint32_t);
    }
    // The first line end closes whatever LLVM has printed.
    buffer_printf(lines, "\n" WIRE_INSTRUCTION "%zu %s\n", size, buffer_text(text));
    return size;
}

static bool decode(Buffer answer[], const Comgr *comgr, const WireMessage *request, Error *err) {
    Buffer text = {0};
    bool ok = comgr_choose_disassembler(comgr, wire_text(request, 0), err);
    for (Bytes rest = request->fields[1]; ok && rest.size > 0;) {
        size_t size = add_instruction_line(&answer[0], &text, comgr, rest);
        rest = (Bytes){rest.data + size, rest.size - size};
        if (request->kind == WIRE_DECODE_ALOUD) {
            ok = file_write_fd(STDOUT_FILENO, buffer_bytes(&answer[0]), "the decoded code", err);
            buffer_truncate(&answer[0], 0);
        }
    }
    ok = ok && buffer_check(&text, err);
    buffer_free(&text);
    return ok;
}

static bool translate_spirv(Buffer answer[], const Comgr *comgr, const WireMessage *request, Error *err) {
    (void)err;
    if (!comgr_translate_spirv(&answer[0], comgr, request->fields[0]))
        buffer_truncate(&answer[0], 0);
    return true;
}

static Handler *const handlers[WIRE_DONE] = {
    [WIRE_CLANG] = run_clang,
    [WIRE_DESCRIBE] = describe,
    [WIRE_UNPACK_LIBRARIES] = unpack_libraries,
    [WIRE_HIPRTC_HEADER] = read_hiprtc_header,
    [WIRE_DECODE] = decode,
    [WIRE_DECODE_ALOUD] = decode,
    [WIRE_TRANSLATE_SPIRV] = translate_spirv,
};

static bool answer_request(int socket, const Comgr *comgr, const WireMessage *request, Error err) {
    Buffer answer[WIRE_MAX_FIELDS] = {0};
    bool ok = comgr && request->kind < WIRE_DONE && handlers[request->kind](answer, comgr, request, &err);
    Bytes fields[WIRE_MAX_FIELDS];
    for (size_t i = 0; i < WIRE_MAX_FIELDS; i++) {
        ok = buffer_check(&answer[i], &err) && ok;
        fields[i] = buffer_bytes(&answer[i]);
    }
    if (!ok)
        fields[1] = bytes_of_text(err.message);
    bool sent = wire_send(socket, ok ? WIRE_DONE : WIRE_FAILED, fields, WIRE_MAX_FIELDS, &err);
    for (size_t i = 0; i < WIRE_MAX_FIELDS; i++)
        buffer_free(&answer[i]);
    return sent;
}

void serve_requests(int socket, const Comgr *comgr, const Error *load_error) {
    for (bool open = true; open;) {
        WireMessage request;
        Error ignored;
        open =
            wire_receive(&request, socket, &ignored) && answer_request(socket, comgr, &request, *load_error);
        buffer_free(&request.storage);
    }
}

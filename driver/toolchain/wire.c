#include "toolchain/wire.h"

#include "base/os/interrupt.h"

#include <errno.h>
#include <stdalign.h>
#include <sys/socket.h>

typedef struct {
    uint32_t kind;
    uint32_t count;
    uint64_t sizes[WIRE_MAX_FIELDS];
} Header;

static bool report_lost(Error *err) {
    return error_set(err, "lost the connection to the compiler") ||
           error_note(err, "its process may have been killed; if memory ran out, try a smaller -j");
}

static bool send_all(int fd, const void *data, size_t size, Error *err) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(fd, (const uint8_t *)data + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return report_lost(err);
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

static bool receive_all(int fd, void *data, size_t size, Error *err) {
    for (size_t done = 0; done < size;) {
        if (!interrupt_wait_readable(fd, err))
            return false;
        ssize_t got = recv(fd, (uint8_t *)data + done, size - done, 0);
        if (got == 0 || (got < 0 && errno != EINTR))
            return report_lost(err);
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}

bool wire_send(int fd, WireKind kind, const Bytes *fields, size_t count, Error *err) {
    Header header = {.kind = kind, .count = (uint32_t)count};
    for (size_t i = 0; i < count; i++)
        header.sizes[i] = fields[i].size;
    Buffer message = {0};
    buffer_add(&message, &header, sizeof header);
    for (size_t i = 0; i < count; i++) {
        buffer_add_bytes(&message, fields[i]);
        buffer_add_char(&message, '\0');
    }
    bool ok = buffer_check(&message, err) && send_all(fd, message.data, message.size, err);
    buffer_free(&message);
    return ok;
}

bool wire_receive(WireMessage *message, int fd, Error *err) {
    *message = (WireMessage){0};
    Header header;
    if (!receive_all(fd, &header, sizeof header, err))
        return false;
    if (header.count > WIRE_MAX_FIELDS || header.kind > WIRE_ENDED)
        return error_set(err, "the compiler sent a damaged message");
    for (size_t i = 0; i < header.count; i++) {
        buffer_extend(&message->storage, header.sizes[i]);
        buffer_add_char(&message->storage, '\0');
    }
    if (!buffer_check(&message->storage, err) ||
        !receive_all(fd, message->storage.data, message->storage.size, err))
        return false;
    message->kind = (WireKind)header.kind;
    for (size_t i = 0, offset = 0; i < WIRE_MAX_FIELDS; offset += header.sizes[i++] + 1)
        message->fields[i] =
            i < header.count ? (Bytes){message->storage.data + offset, header.sizes[i]} : bytes_of_text("");
    return true;
}

typedef struct {
    uint8_t payload; // descriptors cannot travel alone
    struct iovec data;
    alignas(struct cmsghdr) char control[CMSG_SPACE(2 * sizeof(int))];
    struct msghdr header;
} JobPacket;

static void prepare_packet(JobPacket *packet) {
    memset(packet, 0, sizeof *packet);
    packet->data = (struct iovec){&packet->payload, 1};
    packet->header = (struct msghdr){.msg_iov = &packet->data,
                                     .msg_iovlen = 1,
                                     .msg_control = packet->control,
                                     .msg_controllen = sizeof packet->control};
}

bool wire_send_job(int control, const WireJob *job, Error *err) {
    JobPacket packet;
    prepare_packet(&packet);
    const int fds[] = {job->socket, job->output};
    struct cmsghdr *rights = CMSG_FIRSTHDR(&packet.header);
    rights->cmsg_len = CMSG_LEN(sizeof fds);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(rights), fds, sizeof fds);
    while (sendmsg(control, &packet.header, MSG_NOSIGNAL) < 0)
        if (errno != EINTR)
            return error_system(err, errno, "the compiler's worker process is gone");
    return true;
}

bool wire_receive_job(WireJob *job, int control) {
    JobPacket packet;
    prepare_packet(&packet);
    int fds[2];
    if (recvmsg(control, &packet.header, 0) <= 0)
        return false;
    struct cmsghdr *rights = CMSG_FIRSTHDR(&packet.header);
    if (!rights || rights->cmsg_len != CMSG_LEN(sizeof fds))
        return false;
    memcpy(fds, CMSG_DATA(rights), sizeof fds);
    *job = (WireJob){.socket = fds[0], .output = fds[1]};
    return true;
}

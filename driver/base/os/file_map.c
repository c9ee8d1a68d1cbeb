#include "base/os/file_map.h"

#include "base/os/file.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool map_descriptor(FileMap *map, int fd) {
    struct stat status;
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return false;
    const void *data = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (data != MAP_FAILED)
        *map = (FileMap){.bytes = {data, (size_t)status.st_size}, .mapped = true};
    return map->mapped;
}

bool file_map_open(FileMap *map, const char *path, Error *err) {
    *map = (FileMap){0};
    bool is_input = text_equal(path, "-");
    int fd = is_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return error_system(err, errno, "cannot read '%s'", path);
    bool ok = (!is_input && map_descriptor(map, fd)) || file_read_fd(&map->copy, fd, path, err);
    if (!is_input)
        close(fd);
    if (!map->mapped)
        map->bytes = buffer_bytes(&map->copy);
    if (!ok)
        file_map_close(map);
    return ok;
}

void file_map_close(FileMap *map) {
    if (map->mapped)
        munmap((void *)map->bytes.data, map->bytes.size);
    buffer_free(&map->copy);
    *map = (FileMap){0};
}

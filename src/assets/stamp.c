#include "assets/stamp.h"

#include <time.h>

#include "assets/checksum.h"
#include "os/descriptor.h"
#include "os/files.h"

enum { LONGEST_TICK_SECONDS = 2, CHUNK_BYTES = 1 << 16, MAX_CHUNKS = 256 };

/* Stamps the status alone. `content` is 1 if the file is so new that it needs a checksum. */
static struct stamp stamp_status(const char *path)
{
    struct file_status status = file_status(path);
    if (status.type == FILE_MISSING)
        return (struct stamp){0};
    const uint64_t identity[] = {status.device, status.inode, status.mode};
    const uint64_t state[] = {status.size, status.modified.tv_sec, status.modified.tv_nsec,
                              status.changed.tv_sec, status.changed.tv_nsec};
    uint64_t sum = checksum_bytes(0, identity, sizeof identity);
    if (status.type != FILE_REGULAR)
        return (struct stamp){.status = sum};
    return (struct stamp){checksum_bytes(sum, state, sizeof state),
                          time(NULL) - status.changed.tv_sec <= LONGEST_TICK_SECONDS};
}

/* Never returns 0. Reading stops at 16 MiB, so that a huge file which is named by mistake is
 * refused quickly. */
static uint64_t checksum_file(const char *path)
{
    int file = file_open_to_read(path);
    if (file < 0)
        return 1;
    char chunk[CHUNK_BYTES];
    uint64_t sum = 0;
    int64_t got = 0;
    for (int i = 0; i < MAX_CHUNKS && (got = file_read(file, chunk, sizeof chunk)) > 0; i++)
        sum = checksum_bytes(sum, chunk, (size_t)got);
    file_close(file);
    return sum | 1;
}

struct stamp stamp_take(const char *path)
{
    struct stamp stamp = stamp_status(path);
    if (stamp.content)
        stamp.content = checksum_file(path);
    return stamp;
}

bool stamp_holds(struct stamp *stamp, const char *path)
{
    struct stamp now = stamp_status(path);
    if (now.status != stamp->status || (stamp->content && stamp->content != checksum_file(path)))
        return false;
    if (!now.content)
        stamp->content = 0;
    return true;
}

bool stamp_status_holds(const struct stamp *stamp, const char *path)
{
    return stamp_status(path).status == stamp->status;
}

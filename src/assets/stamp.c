#include "assets/stamp.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "assets/checksum.h"

enum { LONGEST_TICK_SECONDS = 2, CHUNK_BYTES = 1 << 16, MOST_CHUNKS = 256 };

/* Without the checksum, in whose place is whether one is needed. */
static struct stamp glance(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (struct stamp){0};
    const uint64_t identity[] = {status.st_dev, status.st_ino, status.st_mode};
    const uint64_t state[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                              status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    uint64_t sum = checksum_bytes(0, identity, sizeof identity);
    if (!S_ISREG(status.st_mode))
        return (struct stamp){.status = sum};
    return (struct stamp){checksum_bytes(sum, state, sizeof state),
                          time(NULL) - status.st_ctime <= LONGEST_TICK_SECONDS};
}

/* Never 0. It stops at 16 MiB, so that a huge file that is named by mistake is refused quickly. */
static uint64_t checksum_file(const char *path)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return 1;
    char chunk[CHUNK_BYTES];
    uint64_t sum = 0;
    ssize_t got = 0;
    for (int i = 0; i < MOST_CHUNKS && (got = read(file, chunk, sizeof chunk)) > 0; i++)
        sum = checksum_bytes(sum, chunk, (size_t)got);
    close(file);
    return sum | 1;
}

struct stamp stamp_take(const char *path)
{
    struct stamp stamp = glance(path);
    if (stamp.content)
        stamp.content = checksum_file(path);
    return stamp;
}

bool stamp_holds(struct stamp *stamp, const char *path)
{
    struct stamp now = glance(path);
    if (now.status != stamp->status || (stamp->content && stamp->content != checksum_file(path)))
        return false;
    if (!now.content)
        stamp->content = 0;
    return true;
}

#include "load/stamp.h"

#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#include "model/stream.h"

enum { LONGEST_TICK_SECONDS = 2, CHUNK_BYTES = 1 << 16 };

uint64_t stamp_of_status(const struct stat *status)
{
    const uint64_t facts[] = {
        status->st_dev,          status->st_ino,          status->st_size,
        status->st_mtim.tv_sec,  status->st_mtim.tv_nsec, status->st_ctim.tv_sec,
        status->st_ctim.tv_nsec,
    };
    return stream_checksum(0, facts, sizeof facts);
}

static bool is_recent(const struct stat *status)
{
    return time(NULL) - status->st_ctime <= LONGEST_TICK_SECONDS;
}

/* Never 0. */
static uint64_t checksum_file(const char *path)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return 1;
    char chunk[CHUNK_BYTES];
    uint64_t sum = 0;
    for (ssize_t got; (got = read(file, chunk, sizeof chunk)) > 0;)
        sum = stream_checksum(sum, chunk, (size_t)got);
    close(file);
    return sum | 1;
}

struct stamp stamp_take(const char *path, const struct stat *status)
{
    return (struct stamp){stamp_of_status(status), is_recent(status) ? checksum_file(path) : 0};
}

bool stamp_holds(struct stamp *stamp, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || stamp_of_status(&status) != stamp->status)
        return false;
    bool may_change_unseen = is_recent(&status);
    if (stamp->content && stamp->content != checksum_file(path))
        return false;
    if (!may_change_unseen)
        stamp->content = 0;
    return true;
}

#include "os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* This offset stands for the descriptor's own. */
enum { CURRENT = -1 };

int file_open_to_read(const char *path)
{
    return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

int file_open_regular_to_read(const char *path)
{
    int descriptor = -1;
    do
        descriptor = open(path, O_RDONLY | O_CLOEXEC);
    while (descriptor < 0 && errno == EINTR);
    return descriptor;
}

int file_open_to_write(const char *path, bool truncate)
{
    return open(path, O_WRONLY | O_CLOEXEC | (truncate ? O_TRUNC : 0));
}

int file_create(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

int file_duplicate(int descriptor)
{
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STANDARD_ERROR + 1);
}

int file_reserve_standard_output(void)
{
    int reserved = file_duplicate(STANDARD_OUTPUT);
    if (dup2(STANDARD_ERROR, STANDARD_OUTPUT) < 0) {
        /* Standard error is closed, and the next file to be opened must not take its place. */
        int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STANDARD_ERROR);
        dup2(nowhere, STANDARD_OUTPUT);
    }
    return reserved;
}

bool file_close(int descriptor)
{
    return close(descriptor) == 0;
}

int64_t file_read_at(int descriptor, void *bytes, size_t size, int64_t offset)
{
    size_t done = 0;
    while (done < size) {
        char *rest = (char *)bytes + done;
        ssize_t count = offset == CURRENT
                            ? read(descriptor, rest, size - done)
                            : pread(descriptor, rest, size - done, offset + (off_t)done);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return -1;
        done += (size_t)MAX(count, 0);
    }
    return (int64_t)done;
}

int64_t file_read(int descriptor, void *bytes, size_t size)
{
    return file_read_at(descriptor, bytes, size, CURRENT);
}

size_t file_read_start(const char *path, void *bytes, size_t size)
{
    memset(bytes, 0, size);
    int descriptor = file_open_to_read(path);
    if (descriptor < 0)
        return 0;
    ssize_t count = read(descriptor, bytes, size);
    close(descriptor);
    return (size_t)MAX(count, 0);
}

/* A short write gives no reason, but the next one does. */
bool file_write_at(int descriptor, const void *bytes, size_t size, int64_t offset)
{
    for (size_t done = 0; done < size;) {
        const char *rest = (const char *)bytes + done;
        ssize_t count = offset == CURRENT
                            ? write(descriptor, rest, size - done)
                            : pwrite(descriptor, rest, size - done, offset + (off_t)done);
        if (count < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

bool file_write(int descriptor, const void *bytes, size_t size)
{
    return file_write_at(descriptor, bytes, size, CURRENT);
}

bool file_print(int descriptor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vdprintf(descriptor, format, arguments);
    va_end(arguments);
    return length >= 0;
}

bool file_truncate(int descriptor, int64_t size)
{
    return ftruncate(descriptor, size) == 0;
}

bool file_is_terminal(int descriptor)
{
    return isatty(descriptor);
}

int file_wait_readable(int first, int second, int milliseconds)
{
    struct pollfd files[] = {{.fd = first, .events = POLLIN}, {.fd = second, .events = POLLIN}};
    return poll(files, COUNT_OF(files), milliseconds);
}

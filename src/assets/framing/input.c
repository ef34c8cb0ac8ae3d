#include "assets/framing/input.h"

#include <errno.h>
#include <stdio.h>

#include "base/macros.h"
#include "os/descriptor.h"

struct input input_range(const struct input *input, int64_t from, int64_t to)
{
    to = MIN(to, input->size);
    from = MIN(from, to);
    return (struct input){input->descriptor, input->start + from, to - from, 0,
                          input->error,      input->path};
}

static size_t read_bytes(const struct input *input, void *bytes, size_t size, int64_t offset)
{
    if (offset < 0 || offset >= input->size)
        return 0;
    size = (size_t)MIN((uint64_t)size, (uint64_t)(input->size - offset));
    int64_t count = file_read_at(input->descriptor, bytes, size, input->start + offset);
    if (count < 0)
        *input->error = errno;
    return (size_t)MAX(count, 0);
}

size_t input_read_at(const struct input *input, void *bytes, size_t size, int64_t offset)
{
    size_t count = read_bytes(input, bytes, size, offset);
    memset((char *)bytes + count, 0, size - count);
    return count;
}

size_t input_read(struct input *input, void *bytes, size_t size)
{
    size_t count = read_bytes(input, bytes, size, input->position);
    input->position += (int64_t)count;
    return count;
}

int64_t input_seek(struct input *input, int64_t offset, int whence)
{
    int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? input->position : input->size;
    if (offset < -base || offset > INT64_MAX - base)
        return -1;
    return input->position = base + offset;
}

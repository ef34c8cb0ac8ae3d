#include "server/net/byte_queue.h"

#include <stdlib.h>
#include <string.h>

bool byte_queue_append(struct byte_queue *bytes, const void *data, size_t size)
{
    if (size == 0)
        return true;
    if (bytes->end + size > bytes->room) {
        size_t waiting = byte_queue_waiting(bytes), room = 2 * waiting + size;
        unsigned char *moved = malloc(room);
        if (!moved)
            return false;
        if (waiting > 0)
            memcpy(moved, bytes->data + bytes->start, waiting);
        free(bytes->data);
        *bytes = (struct byte_queue){moved, 0, waiting, room};
    }
    memcpy(bytes->data + bytes->end, data, size);
    bytes->end += size;
    return true;
}

void byte_queue_drop(struct byte_queue *bytes, size_t size)
{
    bytes->start += size;
    if (byte_queue_waiting(bytes) == 0)
        byte_queue_free(bytes);
}

void byte_queue_free(struct byte_queue *bytes)
{
    free(bytes->data);
    *bytes = (struct byte_queue){0};
}

#include "server/tcp/outbox.h"

#include "base/macros.h"

struct run {
    size_t size;
    enum outgoing kind;
};

bool outbox_add(struct outbox *outbox, enum outgoing kind, const void *bytes, size_t size)
{
    if (!byte_queue_append(&outbox->bytes, bytes, size))
        return false;
    outbox->notice_bytes += kind == OUTGOING_NOTICE ? size : 0;
    struct run *runs = byte_queue_front(&outbox->runs);
    size_t count = byte_queue_waiting(&outbox->runs) / sizeof *runs;
    if (count == 0 || runs[count - 1].kind != kind)
        return byte_queue_append(&outbox->runs, &(struct run){size, kind}, sizeof *runs);
    runs[count - 1].size += size;
    return true;
}

void outbox_drop(struct outbox *outbox, size_t size)
{
    byte_queue_drop(&outbox->bytes, size);
    while (size > 0) {
        struct run *run = byte_queue_front(&outbox->runs);
        size_t part = MIN(size, run->size);
        outbox->notice_bytes -= run->kind == OUTGOING_NOTICE ? part : 0;
        size -= part;
        run->size -= part;
        if (run->size == 0)
            byte_queue_drop(&outbox->runs, sizeof *run);
    }
}

void outbox_free(struct outbox *outbox)
{
    byte_queue_free(&outbox->bytes);
    byte_queue_free(&outbox->runs);
    outbox->notice_bytes = 0;
}

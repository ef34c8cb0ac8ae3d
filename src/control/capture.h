/* Picks out the messages that a render needs to make the same sound again.
 *
 * Unnamed plays need care. In the daemon, a post is numbered when it arrives, perhaps long before
 * its frame; in a render, all of a block's posts are numbered before those that its actions make.
 * So each such play is given the number that it will have there, and its name is rewritten. */
#pragma once

#include "control/mixing/saved_values.h"
#include "control/replies/reply.h"

struct capture {
    const struct host *host;
    struct handles *plays;
    struct saved_values *saved;
    uint32_t numbered;
    uint32_t *posted; /* The keys of the plays that actions have posted in the latest block. */
    uint32_t posted_count, posted_capacity;
    int64_t posted_in, written_at;
    int64_t open_post; /* 1 + the frame of a post that further sets could still be part of, or 0. */
    bool has_ranked;   /* Voices have been ranked since the last message that changed anything. */
};

void capture_free(struct capture *capture);

/* Takes each command that comes back. `record` is its message, or NULL if it has none of its own.
 */
void capture_command(struct capture *capture, const struct reply *reply, int64_t frame,
                     const void *record);
void capture_report(struct capture *capture, const struct report *report);

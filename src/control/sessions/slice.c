#include "control/sessions/slice.h"

/* UDP sends a slice in 25 ms. */
enum { SLICE_STEPS_PER_TURN = 1 << 15, SLICE_REPLIES = 1024 };

/* This is half of the commands that a delivery may have, which leaves room for patterns. */
enum { PART_MESSAGES = 1 << 15 };

int64_t slice_steps_per_turn(const struct host *host)
{
    return hooks_are_live(&host->hooks) ? SLICE_STEPS_PER_TURN : INT64_MAX;
}

uint32_t slice_messages_per_part(const struct host *host)
{
    return hooks_are_live(&host->hooks) ? PART_MESSAGES : UINT32_MAX;
}

struct slice slice_begin(const struct sessions *sessions, const struct client *client,
                         int64_t *steps)
{
    const struct control_hooks *hooks = &sessions->host->hooks;
    if (!hooks_are_live(hooks))
        return (struct slice){steps, INT64_MAX};
    struct client to = sessions_destination(sessions, client);
    size_t backlog = hooks->backlog(hooks->context, &to);
    return (struct slice){steps,
                          backlog < SLICE_REPLIES / 2 ? SLICE_REPLIES - (int64_t)backlog : 0};
}

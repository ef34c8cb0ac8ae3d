#include "control/slice.h"

#include "control/state.h"

/* UDP sends a slice in 25 ms. */
enum { SLICE_STEPS_PER_TURN = 1 << 15, SLICE_REPLIES = 1024 };

int64_t slice_steps_per_turn(const struct control *control)
{
    return control->hooks.backlog ? SLICE_STEPS_PER_TURN : INT64_MAX;
}

struct slice slice_begin(const struct control *control, const struct client *client, int64_t *steps)
{
    if (!control->hooks.backlog)
        return (struct slice){steps, INT64_MAX};
    struct client to = member_destination(control, client);
    size_t backlog = control->hooks.backlog(control->hooks.context, &to);
    return (struct slice){steps,
                          backlog < SLICE_REPLIES / 2 ? SLICE_REPLIES - (int64_t)backlog : 0};
}

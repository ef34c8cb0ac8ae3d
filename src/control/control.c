#include "control/control.h"

#include <stdlib.h>

#include "assets/streamer.h"
#include "base/text.h"
#include "control/addresses/tree.h"
#include "control/dispatch.h"
#include "control/inbox.h"
#include "control/state.h"
#include "osc/packet.h"

enum { MOST_SECONDS_AHEAD = 60 };

/* Once patterns have taken this many steps, other packets wait, so that replies are not held up. */
enum { STEPS_PER_TURN = 1 << 18 };

/* How often to poll while a reply is awaited, while notices may come, and otherwise. */
enum { BUSY_MS = 1, WATCHED_MS = 4, IDLE_MS = 20 };

static bool build(struct control *control)
{
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    control->arena.on_exhaustion = &exhausted;
    control->tree = tree_build(&control->arena);
    handles_init(&control->plays, &control->arena, PLAY_NAMED, PLAY_NAMED - 1);
    handles_init(&control->emitters, &control->arena, 0, MAX_EMITTERS);
    schedule_init(&control->schedule, &control->arena);
    members_init(&control->members, &control->arena);
    subscriptions_init(&control->subscribed, &control->arena);
    feedback_init(&control->feedback, &control->arena);
    control->arena.on_exhaustion = NULL;
    return true;
}

struct control *control_create(struct model_version *version, struct link *link,
                               struct streamer *streamer, const char *profiles,
                               const struct control_hooks *hooks)
{
    struct control *control = calloc(1, sizeof *control);
    if (!control)
        return NULL;
    control->model = version->model;
    control->link = link;
    control->streamer = streamer;
    control->hooks = *hooks;
    outbox_init(&control->outbox);
    errands_init(&control->errands, profiles);
    lobby_init(&control->lobby);
    reloads_init(&control->reloads, version);
    long_replies_init(control);
    control->feedback.steps = slice_steps_per_turn(control);
    control->loudness = loudness_create(link);
    if (control->loudness && build(control))
        return control;
    loudness_free(control->loudness);
    arena_free(&control->arena);
    free(control);
    return NULL;
}

void control_free(struct control *control)
{
    if (!control)
        return;
    long_replies_free(control);
    eavesdrop_free(&control->eavesdrop);
    outbox_free(&control->outbox);
    errands_free(&control->errands);
    lobby_free(&control->lobby);
    members_free(control);
    leases_free(&control->leases);
    capture_free(&control->capture);
    reloads_free(&control->reloads);
    loudness_free(control->loudness);
    schedule_free(&control->schedule);
    handles_free(&control->plays);
    handles_free(&control->emitters);
    arena_free(&control->arena);
    free(control);
}

static void take_message(void *context, const struct osc_message *message, uint64_t time,
                         const void *bytes, size_t size)
{
    struct delivery *delivery = context;
    struct control *control = delivery->control;
    if (delivery->refusal.code != ERROR_NONE)
        return;
    int64_t frame = clock_frame_of(&control->clock, time, control->link->rate);
    if (frame - delivery->arrived > (int64_t)MOST_SECONDS_AHEAD * control->link->rate) {
        delivery_refuse(delivery, message->address, ERROR_TOO_FAR_AHEAD,
                        "the bundle's time tag is more than 60 seconds ahead");
    } else if (schedule_is_far_off(control, frame, delivery->arrived)) {
        schedule_hold(delivery, message->address, frame, bytes, size);
    } else {
        delivery->frame = frame > delivery->arrived ? frame : AT_ONCE;
        lobby_admit(delivery, message, bytes, size);
    }
}

void control_receive(struct control *control, const struct client *client, const void *packet,
                     size_t size)
{
    int64_t now = control_now(control);
    control->packets++;
    control->heard_at = now;
    struct member *member = member_find(control, client);
    if (member)
        member->heard_at = now;
    schedule_release(control, now);

    struct delivery delivery;
    delivery_begin(&delivery, control, client, now);
    struct osc_fault fault = osc_read(packet, size, take_message, &delivery);
    if (fault.verdict != OSC_SOUND)
        delivery_refuse(&delivery, fault.address,
                        fault.verdict == OSC_MALFORMED ? ERROR_MALFORMED : ERROR_LIMIT,
                        fault.explanation);
    schedule_settle(&control->schedule, delivery_end(&delivery));
}

void control_keep_alive(struct control *control, const struct client *client)
{
    struct member *member = member_find(control, client);
    if (member)
        member->present_at = control_now(control);
}

void control_forget(struct control *control, const struct client *client)
{
    struct member *member = member_find(control, client);
    long_replies_forget(control, client);
    if (member) {
        subscriptions_end_all(control, member);
        member->reply_port = 0;
    }
}

const char *control_add_feedback(struct control *control, const struct client *surface,
                                 const char *pattern)
{
    struct pattern compiled;
    const char *fault = strlen(pattern) > OSC_MAX_ADDRESS ? "it is longer than 1,024 bytes"
                                                          : pattern_compile(&compiled, pattern);
    struct member *member = fault ? NULL : member_enrol(control, surface);
    if (!member || !subscription_begin(control, member, pattern))
        return fault ? fault : "there are too many subscriptions";
    member->is_surface = control->feedback.is_stale = true;
    return NULL;
}

const struct model *control_model(const struct control *control)
{
    return control->model;
}

unsigned control_poll(struct control *control)
{
    control->steps = 0;
    loudness_catch_up(control->loudness);
    inbox_drain(control);
    int64_t now = control_now(control);
    schedule_release(control, now);
    do {
        errands_resume(control);
        reloads_advance(control);
    } while (lobby_release(control));
    members_lapse(control, now);
    leases_poll(control, now);
    bool is_busy = feedback_poll(control, now);
    is_busy |= long_replies_poll(control);
    streamer_set_playing(control->streamer, control->plays.count > 0);
    outbox_flush(control);
    control->steps = 0;

    if (is_busy || outbox_awaits_replies(&control->outbox) || control->errands.count > 0)
        return BUSY_MS;
    bool timed = control->members.count > 0 || control->reloads.count > 0 ||
                 control->long_replies.count > 0 || !outbox_is_empty(&control->outbox);
    return timed ? WATCHED_MS : IDLE_MS;
}

bool control_has_stalled_listing(const struct control *control, const struct client *client)
{
    return long_replies_are_queued(control, client) &&
           slice_begin(control, client, NULL).replies == 0;
}

void control_observe_clock(struct control *control, int64_t origin)
{
    clock_observe(&control->clock, origin, control_now(control), control->link->rate);
}

void control_announce_device(struct control *control, const char *name)
{
    char clean[256];
    text_clean(clean, sizeof clean, name, false);
    struct osc_argument argument = osc_text(clean);
    subscribers_notify(control, NOTICE_DEVICE, &argument, 1);
}

bool control_is_backed_up(const struct control *control)
{
    return control->outbox.waiting_bytes > OUTBOX_MAX_BYTES || control->steps > STEPS_PER_TURN;
}

bool control_is_idle(const struct control *control)
{
    return control->plays.count == 0 && outbox_is_empty(&control->outbox) &&
           control->schedule.count == 0 && control->errands.count == 0 &&
           control->reloads.count == 0 && control->long_replies.count == 0;
}

double control_quiet_seconds(const struct control *control)
{
    if (!control_is_idle(control) || control->members.count > 0)
        return 0;
    int64_t silent = (int64_t)loudness_silent_frames(control->loudness);
    return (double)MIN(silent, control_now(control) - control->heard_at) / control->link->rate;
}

void control_restart_clock(struct control *control)
{
    control->clock.observed_at = 0;
}

uint64_t control_error_count(const struct control *control)
{
    return control->errors.count;
}

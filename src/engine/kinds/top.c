/* The top node of a play waits for the play's delay, its audio and its beat. It then holds the
 * event's actions and one copy of its sound, or one copy for each position of a decorrelated play.
 */
#include "engine/kinds/kinds.h"
#include "engine/nodes/fades.h"
#include "engine/nodes/loading.h"
#include "engine/nodes/node_inputs.h"
#include "engine/nodes/prefetch.h"
#include "engine/nodes/timekeeping.h"
#include "engine/playback/lifecycle.h"
#include "engine/playback/passes.h"
#include "engine/playback/transport.h"
#include "engine/space/placement.h"

/* Copies are spread in time, or their sum would act as a comb filter. A loop's copies begin at
 * other points of the loop. A one-shot's copies follow as early echoes would. */
static const struct range loop_offsets = {0.03, 0.9}, echo_offsets = {0.013, 0.05};

static double offset_of_copy(uint32_t copy, struct range seconds)
{
    double golden = copy * 0.6180339887; /* No two multiples of this fall close together. */
    return seconds.low + (seconds.high - seconds.low) * (golden - floor(golden));
}

/* The copy is `seconds` into its sound at the frame `at`. If the play starts with a pickup, that is
 * the frame of its bar 1. */
static void start_copy(struct node *top, uint32_t index, double at, double seconds, bool fades_in)
{
    struct play *play = top->play;
    struct node *copy = node_create(top, play->event->root, index);
    if (!copy)
        return;
    copy->music.is_joined = tree_of(play)->quantizing.starts_with_pickup;
    if (index == 0) {
        double pickup = copy->music.is_joined ? quantize_pickup(play) : 0;
        play_start_timebase(play, copy, at - pickup, play_frames(play, seconds));
    } else if (play->event->endless) {
        seconds += offset_of_copy(index, loop_offsets);
        fades_in = true;
    } else {
        seconds -= offset_of_copy(index, echo_offsets);
    }
    if (fades_in)
        node_fade_in(copy, SHAPE_LINEAR, at, play_frames(play, QUICK_FADE_SECONDS));
    node_launch(copy, at - play_frames(play, seconds) / timebase_speed(&tree_of(play)->timebase));
}

static void start_action(struct node *top, uint32_t index, double at)
{
    struct play *play = top->play;
    struct node *action = node_create_as(&action_node, play, top, NULL, index);
    if (!action)
        return;
    action->drawn.delay = draw_duration(&nodes_of(top)->random, play->event->actions[index].delay);
    node_launch(action, action->drawn.delay.is_musical ? at : play_now(play));
}

static struct grid *grid_of(const struct node *top)
{
    return &tree_of(top->play)->grid;
}

static void begin_grid(struct node *top, double at)
{
    grid_begin(grid_of(top), top, &tree_of(top->play)->timebase, 0, -INFINITY);
    beats_restart(grid_of(top), at);
}

static bool has_copy_for_each_position(const struct play *play)
{
    return play->event->multi_position == MULTI_POSITION_DECORRELATED && play->event->root;
}

static uint32_t copies_wanted(const struct play *play)
{
    return play->event->root ? source_copy_count(&play->world->space, &play->source) : 0;
}

/* Returns whether the play goes on. */
static bool start_play(struct node *top, double at)
{
    struct play *play = top->play;
    if (play_is_superseded(play)) {
        play_stop(play);
        return true;
    }
    struct play_tree *tree = tree_of(play);
    double seconds = play->settings.start_seconds;
    bool has_pickup = tree->quantizing.starts_with_pickup;
    play_start(play);
    if (!has_pickup)
        play_replace_predecessors(play);
    play_start_timebase(play, top, at, play_frames(play, seconds));
    for (uint32_t i = 0; i < play->event->action_count; i++)
        start_action(top, i, at);

    tree->copies = copies_wanted(play);
    for (uint32_t i = 0; i < tree->copies; i++)
        start_copy(top, i, at, seconds, false);
    tree->quantizing.starts_with_pickup = false;
    if (has_pickup)
        tree->quantizing.replaces_at = play_time_at(play, at);
    if (has_copy_for_each_position(play))
        play_count_watcher(play, 1);
    begin_grid(top, at);
    return play->event->persistent || top->busy_children > 0;
}

static bool wait_for_audio(struct node *top)
{
    struct play *play = top->play;
    loading_await(play, prefetch_for_start(play));
    if (play->loading.awaited)
        node_wake(top, play_next_block(play), 0);
    return play->loading.awaited != NULL;
}

/* While its play is queued, the top's timer stands for the play's expiry. */
static bool expire(struct node *top)
{
    if (!top->play->membership.is_queued)
        return false;
    play_drop_from_queue(top->play, DROP_EXPIRED);
    return true;
}

static bool begin(struct node *top, double at)
{
    return expire(top) || wait_for_audio(top) || quantize_wait_for_line(top->play) ||
           start_play(top, at);
}

static void keep_time(struct play *play)
{
    if (floor(play_frame_of(play, tree_of(play)->quantizing.replaces_at) + 0.5) <= play_now(play))
        play_replace_predecessors(play);
    beats_tick(play);
}

static void wake(struct node *top, double at)
{
    if (top->play->clock.has_started)
        keep_time(top->play);
    else if (!(top->play->loading.awaited ? begin(top, at) : start_play(top, at)))
        node_end_pass(top, at);
}

static bool advance(struct node *top, double at)
{
    (void)at;
    return top->play->event->persistent && !top->is_stopping;
}

static void end(struct node *top)
{
    if (top->play->clock.has_started && has_copy_for_each_position(top->play))
        play_count_watcher(top->play, -1);
}

/* The emitter may have gained or lost positions. */
static void watch(struct node *top)
{
    struct play *play = top->play;
    uint32_t wanted = copies_wanted(play);
    if (wanted == tree_of(play)->copies)
        return;
    CHILD_EACH(copy, top) {
        if (copy->index >= wanted && !copy->type->is_action)
            node_stop(copy);
    }
    for (uint32_t i = tree_of(play)->copies; i < wanted; i++)
        start_copy(top, i, play_now(play), play_time(play), !play_starts_now(play));
    tree_of(play)->copies = wanted;
}

/* The sound starts again that far in, and repeats the choices that it has made. */
static void seek(struct node *top, double seconds)
{
    struct play *play = top->play;
    double now = play_now(play);
    struct node *old = top->first_child; /* New children go in front of this one. */
    if (!play_has_taken_name(play))
        play_replace_predecessors(play);
    key_off_carry_over(top, true);
    top->original = top;
    play_start_timebase(play, top, now, play_frames(play, seconds));
    for (uint32_t i = 0; i < tree_of(play)->copies; i++)
        start_copy(top, i, now, seconds, !play_starts_now(play));
    top->original = NULL;
    grid_of(top)->origin = 0;
    beats_restart(grid_of(top), now);

    /* The old copies are scheduled last, since the new ones look to them for their choices. */
    for (; old; old = old->next_sibling) {
        if (!old->type->is_action)
            node_crossfade_out(old, SHAPE_LINEAR, now, play_frames(play, QUICK_FADE_SECONDS));
    }
}

const struct node_type top_node = {.begin = begin,
                                   .advance = advance,
                                   .wake = wake,
                                   .end = end,
                                   .watch = watch,
                                   .seek = seek,
                                   .grid = grid_of};

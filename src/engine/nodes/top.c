/* The top of a play. It waits for the play's delay and its line of the grid, and then holds the
 * event's actions and one copy of its sound, or one for each of several positions. */
#include "engine/fade.h"
#include "engine/pace.h"
#include "engine/space/placement.h"
#include "engine/state.h"
#include "engine/stopping.h"
#include "engine/tempo.h"

/* Copies are spread in time so that they do not comb. A loop's copies begin at other points of it;
 * a one-shot's follow as early echoes would. */
static const struct range loop_offsets = {0.03, 0.9}, echo_offsets = {0.013, 0.05};

static double offset(uint32_t copy, struct range seconds)
{
    double golden = copy * 0.6180339887; /* no two multiples of it fall close together */
    return seconds.low + (seconds.high - seconds.low) * (golden - floor(golden));
}

static void start_copy(struct node *top, uint32_t index, double at, double seconds, bool fades_in)
{
    struct play *play = top->play;
    struct engine *engine = play->engine;
    struct node *copy = node_create(top, play->event->root, index);
    if (!copy)
        return;
    if (index == 0) {
        pace_start(play, copy, at, engine_frames(engine, seconds));
    } else if (play->event->endless) {
        seconds += offset(index, loop_offsets);
        fades_in = true;
    } else {
        seconds -= offset(index, echo_offsets);
    }
    if (fades_in)
        fade_in(copy, SHAPE_LINEAR, at, engine_frames(engine, QUICK_FADE_SECONDS));
    node_launch(copy, at - engine_frames(engine, seconds) / pace_speed(&play->pace));
}

static void start_action(struct node *top, uint32_t index)
{
    struct play *play = top->play;
    struct range delay = play->event->actions[index].delay;
    struct node *action = node_create_as(&action_type, play, top, NULL, index);
    if (!action)
        return;
    action->drawn.delay = random_between(&play->engine->random, delay.low, delay.high);
    node_launch(action, play_now(play));
}

static bool follows_positions(const struct play *play)
{
    return play->event->multi_position == MULTI_POSITION_DECORRELATED && play->event->root;
}

static bool start_play(struct node *top, double at)
{
    struct play *play = top->play;
    if (play_is_superseded(play)) {
        play_stop(play);
        return true;
    }
    play_begin(play);
    pace_start(play, top, at, engine_frames(play->engine, play->skip));
    for (uint32_t i = 0; i < play->event->action_count; i++)
        start_action(top, i);
    play->copies = play->event->root ? placement_copies(play) : 0;
    for (uint32_t i = 0; i < play->copies; i++)
        start_copy(top, i, at, play->skip, false);
    if (follows_positions(play))
        refresh_watch(play, 1);
    tempo_restart(play, at);
    return play->event->persistent || top->busy_children > 0;
}

static bool begin(struct node *top, double at)
{
    return tempo_hold_start(top->play) || start_play(top, at);
}

static void wake(struct node *top, double at)
{
    if (top->play->started)
        tempo_tick(top->play, at);
    else if (!start_play(top, at))
        node_finish(top, at);
}

static bool advance(struct node *top, double at)
{
    (void)at;
    return top->play->event->persistent && !top->stopping;
}

static void watch(struct node *top)
{
    struct play *play = top->play;
    uint32_t wanted = placement_copies(play);
    if (wanted == play->copies)
        return;
    CHILD_EACH(copy, top) {
        if (copy->index >= wanted && copy->type != &action_type)
            node_stop(copy);
    }
    for (uint32_t i = play->copies; i < wanted; i++)
        start_copy(top, i, play_now(play), play_time(play), play_now(play) > play->started_at);
    play->copies = wanted;
}

static void end(struct node *top)
{
    if (top->play->started && follows_positions(top->play))
        refresh_watch(top->play, -1);
}

void top_seek(struct node *top, double seconds)
{
    struct play *play = top->play;
    double now = play_now(play), fade = engine_frames(play->engine, QUICK_FADE_SECONDS);
    /* New children go in front, so the old ones are those from here on. */
    struct node *old = top->first_child;
    key_off_carry_over(top, true);
    top->twin = top;
    pace_start(play, top, now, engine_frames(play->engine, seconds));
    for (uint32_t i = 0; i < play->copies; i++)
        start_copy(top, i, now, seconds, now > play->started_at);
    top->twin = NULL;
    tempo_restart(play, now);

    /* They are cut after the new ones have started, which look to them for their choices. */
    for (; old; old = old->next_sibling) {
        if (old->type != &action_type)
            node_hand_over(old, SHAPE_LINEAR, now, fade);
    }
}

const struct node_type top_type = {
    .begin = begin, .advance = advance, .wake = wake, .watch = watch, .end = end};

/* The top of a play. It holds one copy of the event's sound, or one for each of several positions.
 */
#include "engine/fade.h"
#include "engine/space/placement.h"
#include "engine/state.h"

/* Copies are spread in time so that they do not comb. A loop's copies begin at other points of it;
 * a one-shot's follow as early echoes would. */
#define LOOP_OFFSET_SECONDS 0.03, 0.9
#define ECHO_OFFSET_SECONDS 0.007, 0.045

static double offset(uint32_t copy, double least, double most)
{
    double golden = copy * 0.6180339887; /* no two multiples of it fall close together */
    return least + (most - least) * (golden - floor(golden));
}

static void start_copy(struct node *top, uint32_t index, double seconds, bool fades_in)
{
    struct play *play = top->play;
    struct node *copy = node_create(play, top, play->event->root, index);
    if (!copy)
        return;
    float semitones = play_semitones(play, copy);
    double speed = speed_from_semitones(semitones);
    if (index == 0) {
        play->cursor_semitones = semitones;
        playhead_start(&play->cursor, (int64_t)engine_frames(play->engine, seconds), play_now(play),
                       step_from_speed(speed));
    } else if (play->event->endless) {
        seconds += offset(index, LOOP_OFFSET_SECONDS);
        fades_in = true;
    } else {
        seconds -= offset(index, ECHO_OFFSET_SECONDS);
    }
    if (fades_in)
        fade_in(copy, engine_frames(play->engine, QUICK_FADE_SECONDS));
    node_launch(copy, play_now(play) - engine_frames(play->engine, seconds) / speed);
}

static bool follows_positions(const struct play *play)
{
    return play->event->multi_position == MULTI_POSITION_DECORRELATED;
}

static bool begin(struct node *top, double at)
{
    (void)at;
    struct play *play = top->play;
    play_begin(play);
    play->copies = placement_copies(play);
    for (uint32_t i = 0; i < play->copies; i++)
        start_copy(top, i, play->skip, false);
    if (follows_positions(play))
        refresh_watch(play, 1);
    return play->event->persistent;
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
        if (copy->index >= wanted)
            node_stop(copy);
    }
    bool midway = play_now(play) > play->started_at;
    for (uint32_t i = play->copies; i < wanted; i++)
        start_copy(top, i, play_time(play), midway);
    play->copies = wanted;
}

static void end(struct node *top)
{
    if (follows_positions(top->play))
        refresh_watch(top->play, -1);
}

void top_seek(struct node *top, double seconds)
{
    struct play *play = top->play;
    /* New children go in front, so the old ones are those from here on. */
    struct node *old = top->first_child;
    top->twin = top;
    for (uint32_t i = 0; i < play->copies; i++)
        start_copy(top, i, seconds, play_now(play) > play->started_at);
    top->twin = NULL;

    /* Even silent ones fade rather than go at once, as their twins still need them. */
    for (; old; old = old->next_sibling)
        node_fade_out(old, engine_frames(play->engine, QUICK_FADE_SECONDS));
}

const struct node_type top_type = {.begin = begin, .advance = advance, .watch = watch, .end = end};

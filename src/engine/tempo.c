#include "engine/tempo.h"

#include "engine/pace.h"
#include "engine/state.h"

static bool has_tempo(const struct play *play)
{
    return play->event->tempo.bpm > 0;
}

/* In frames of the play's own time. */
static double line_position(const struct play *play, double beat)
{
    const struct tempo *tempo = &play->event->tempo;
    return engine_frames(play->engine, tempo->offset) + beat * 60 * play->engine->rate / tempo->bpm;
}

/* The first whose nearest frame is this position or a later one. */
static double beat_from(const struct play *play, double position)
{
    double first = line_position(play, 0), length = line_position(play, 1) - first;
    double beat = fmax(floor((position - first) / length), 0);
    while (floor(line_position(play, beat) + 0.5) < position)
        beat++;
    return beat;
}

static enum quantize quantum_of(const struct play *play, double beat)
{
    return fmod(beat, play->event->tempo.beats) == 0 ? QUANTIZE_BAR : QUANTIZE_BEAT;
}

bool tempo_is_on_line(const struct play *play, enum quantize quantum)
{
    return quantum != QUANTIZE_NONE && play->grid.line >= quantum && !play->paused &&
           floor(play->grid.line_at + 0.5) >= play_now(play);
}

/* Plays that wait */

void tempo_add(struct play *play)
{
    list_init(&play->grid.among_grids);
    list_init(&play->grid.followers);
    list_init(&play->grid.following);
    if (has_tempo(play))
        list_append(&play->engine->plays.with_tempo, &play->grid.among_grids);
}

/* `at` is on the engine's clock. One that is paused starts when it is resumed. */
static void release(struct play *follower, double at)
{
    list_remove(&follower->grid.following);
    node_wake(follower->top, follower->paused ? play_now(follower) + 1 : at - follower->lag,
              NEAREST_FRAME);
}

void tempo_dismiss_followers(struct play *play, double at)
{
    double ahead = fmax(at - play_now(play), 0);
    LIST_EACH(struct play, follower, &play->grid.followers, grid.following)
        release(follower, play->engine->now + ahead);
}

void tempo_take_followers(struct play *play, struct play *old)
{
    if (has_tempo(play))
        list_prepend_all(&play->grid.followers, &old->grid.followers);
}

void tempo_remove(struct play *play)
{
    list_remove(&play->grid.among_grids);
    list_remove(&play->grid.following);
    tempo_dismiss_followers(play, play_now(play));
}

void tempo_sync_to(struct play *play, uint32_t key)
{
    const struct play *leader = play_find(play->engine, key);
    if (leader == play)
        leader = play_predecessor(play);
    play->grid.leader = leader;
    play->grid.leader_serial = leader ? leader->serial : 0;
}

static struct play *choose_leader(const struct play *play)
{
    const struct play *named = play->grid.leader;
    if (named && named->serial == play->grid.leader_serial && has_tempo(named))
        return (struct play *)named;
    /* Of those with its name, one that is still waiting will never be heard. */
    for (struct play *old = play_predecessor(play); old; old = play_predecessor(old)) {
        if (old->started && has_tempo(old))
            return old;
    }
    LIST_EACH(struct play, oldest, &play->engine->plays.with_tempo, grid.among_grids) {
        play->engine->glances++;
        if (oldest->started && (!oldest->paused || play->paused) && !play_is_stopping(oldest))
            return oldest;
    }
    return NULL;
}

bool tempo_hold_start(struct play *play)
{
    struct play *leader = play->quantize != QUANTIZE_NONE ? choose_leader(play) : NULL;
    if (!leader)
        return false;
    if (tempo_is_on_line(leader, play->quantize) && !play->paused)
        release(play, leader->grid.line_at + leader->lag);
    else
        list_append(&leader->grid.followers, &play->grid.following);
    return true;
}

const struct play *tempo_awaited(const struct play *play)
{
    if (list_is_empty(&play->grid.following))
        return NULL;
    LIST_EACH(struct play, leader, &play->engine->plays.with_tempo, grid.among_grids) {
        LIST_EACH(struct play, follower, &leader->grid.followers, grid.following) {
            if (follower == play)
                return leader;
        }
    }
    return NULL;
}

/* Lines */

static void pass(struct play *play, double beat, double at, bool announce)
{
    play->grid.line = quantum_of(play, beat);
    play->grid.line_at = at;
    if (announce)
        play_report(play, REPORT_BEAT, (uint32_t)fmod(beat, INT32_MAX));
    for (struct node *node = play->top; node && play->watchers;
         node = node_after(node, play->top)) {
        if (node->begun && !node->closing && node->type->line)
            node->type->line(node, at);
    }
    LIST_EACH(struct play, follower, &play->grid.followers, grid.following) {
        if (play->grid.line >= follower->quantize && !follower->paused)
            release(follower, at + play->lag);
    }
}

void tempo_retime(struct play *play)
{
    if (!has_tempo(play) || !play->top)
        return;
    double at = pace_frame_of(&play->pace, line_position(play, play->grid.next_beat));
    node_wake(play->top, play->timeline ? INFINITY : at, NEAREST_FRAME);
}

void tempo_restart(struct play *play, double at)
{
    if (has_tempo(play))
        play->grid.next_beat = beat_from(play, floor(pace_time_at(&play->pace, at) + 0.5));
    tempo_retime(play);
}

void tempo_tick(struct play *play, double at)
{
    pass(play, play->grid.next_beat++, at, true);
    tempo_retime(play);
}

void tempo_follow(struct play *play, struct node *timeline)
{
    play->timeline = timeline;
    /* A timeline may have passed a line a little ahead of time. */
    tempo_restart(play, fmax(play_now(play), floor(play->grid.line_at + 0.5)) + 1);
}

double tempo_next_line(const struct play *play, double position)
{
    if (!has_tempo(play))
        return INFINITY;
    return floor(line_position(play, beat_from(play, floor(position) + 1)) + 0.5);
}

double tempo_line_near(const struct play *play, double position)
{
    double error = engine_frames(play->engine, TYPING_ERROR_SECONDS);
    double line = tempo_next_line(play, position - error - 1);
    return line <= position + error ? line : position;
}

bool tempo_has_line_at(const struct play *play, double position, enum quantize quantum)
{
    if (!has_tempo(play))
        return false;
    double beat = beat_from(play, position);
    return floor(line_position(play, beat) + 0.5) == position && quantum_of(play, beat) >= quantum;
}

void tempo_pass(struct play *play, double position, double at, bool announce)
{
    if (tempo_has_line_at(play, position, QUANTIZE_BEAT))
        pass(play, beat_from(play, position), at, announce);
}

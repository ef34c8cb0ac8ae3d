/* Stopping, pausing and seeking: what can be done to a living play. */
#include "engine/endless.h"
#include "engine/fade.h"
#include "engine/state.h"
#include "engine/stopping.h"

/* Stopping */

void play_stop(struct play *play)
{
    node_stop(play->top);
    admission_retire(play);
    refresh_rouse(play);
}

void play_fade_out(struct play *play, double seconds)
{
    if (seconds < 0 || !play->started) {
        play_stop(play);
        return;
    }
    bool hurried = seconds <= QUICK_FADE_SECONDS;
    if (hurried && play->paused)
        node_cut(play->top);
    else
        node_fade_out(play->top, engine_frames(play->engine, fmax(seconds, QUICK_FADE_SECONDS)));
    admission_retire(play);
    refresh_rouse(play);
}

void play_steal(struct play *play)
{
    play->stolen = !play_is_stopping(play);
    admission_remove(play);
    node_cut(play->top);
}

bool play_is_stopping(const struct play *play)
{
    return play->top && play->top->stopping;
}

void play_check_orphan(struct node *node)
{
    struct play *play = node->play;
    bool is_orphan = (play->emitter && play->emitter->removed) || play_has_given_up_name(play);
    if (is_orphan && node_is_endless(node))
        play_stop(play);
}

/* Pausing */

enum voice_state play_hush(const struct play *play)
{
    return bus_is_paused(play->bus)                 ? STATE_BUS_PAUSED
           : play->emitter && play->emitter->paused ? STATE_EMITTER_PAUSED
           : play->told_to_pause                    ? STATE_PAUSED
           : play->held                             ? STATE_HELD
                                                    : STATE_REAL;
}

void play_update_hush(struct play *play)
{
    if (!play->top)
        return; /* it is pending, and this is called again when it is admitted */
    play->engine->glances += VISIT;
    enum voice_state hush = play_hush(play);
    bool paused = hush != STATE_REAL && hush != STATE_HELD;
    refresh_unsettle(play);
    if (paused == play->paused)
        return;
    if (paused)
        play->paused_at = play->engine->now;
    else
        play->lag += play->engine->now - play->paused_at;
    play->paused = paused;
    NODE_EACH(node, play->top) {
        if (list_is_empty(&node->ready))
            node_schedule(node);
    }
}

/* Time */

double play_time(const struct play *play)
{
    if (!play->started)
        return play->skip;
    double frames = play->timeline ? timeline_cursor(play->timeline)
                                   : pace_time_at(&play->pace, play_now(play));
    return fmax(frames, 0) / play->engine->rate;
}

void play_seek(struct play *play, double seconds)
{
    if (!play->started) {
        play->skip = seconds;
    } else if (play->timeline) {
        NODE_EACH(node, play->top) {
            if (node_is_running_timeline(node))
                timeline_seek(node, seconds);
        }
    } else if (!play->top->closing) {
        top_seek(play->top, seconds);
    }
}

/* The old half of a crossfade does not speak for the play. */
enum voice_state play_state(const struct play *play)
{
    enum voice_state state = STATE_WAITING, otherwise = STATE_WAITING;
    NODE_EACH(node, play->top) {
        enum voice_state own = node_is_sounding_clip(node) ? clip_state_now(node) : STATE_WAITING;
        if (own == STATE_STOPPING)
            otherwise = own;
        else
            state = MIN(state, own);
    }
    return state == STATE_WAITING ? otherwise : state;
}

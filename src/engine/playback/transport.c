#include "engine/playback/transport.h"

#include "engine/music/leaving.h"
#include "engine/nodes/fades.h"
#include "engine/nodes/prefetch.h"
#include "engine/playback/endless.h"

/* Stopping */

static void note_stopping(struct play *play)
{
    group_leave(play, 0);
    voice_pool_note_stopping(play);
    play_invalidate(play, STALE_JUMP);
}

void play_stop(struct play *play)
{
    node_stop(play->top);
    note_stopping(play);
}

void play_fade_out(struct play *play, double seconds)
{
    if (seconds < 0 || !play->clock.has_started)
        node_stop(play->top);
    else if (seconds <= QUICK_FADE_SECONDS && play->clock.is_paused)
        node_cut(play->top);
    else
        node_fade_out(play->top, play_frames(play, fmax(seconds, QUICK_FADE_SECONDS)));
    note_stopping(play);
}

void play_steal(struct play *play)
{
    voice_pool_note_stolen(play);
    group_leave(play, 0);
    voice_pool_remove(play);
    node_cut(play->top);
}

void play_interrupt(struct play *play)
{
    voice_pool_note_stolen(play);
    group_leave_without_gap(play);
    play_stop(play);
}

void play_drop_from_queue(struct play *play, enum drop_reason reason)
{
    play->drop_reason = reason;
    group_leave_without_gap(play);
    node_cut(play->top);
}

void play_stop_if_orphaned(struct node *node)
{
    struct play *play = node->play;
    bool is_orphaned = (play->emitter && play->emitter->is_removed) ||
                       play_has_given_up_name(play) ||
                       !model_has_loaded(play->world->model, play->event->bank);
    if (play->event->has_score && node_is_ringing_out(node) && node_is_endless(node))
        node_stop(node);
    else if (is_orphaned && node_is_endless(node))
        play_stop(play);
}

/* Pausing */

/* Returns why the play is paused, or else STATE_REAL. */
static enum voice_state pause_reason(const struct play *play)
{
    return bus_is_paused(play->bus)                     ? STATE_BUS_PAUSED
           : play->emitter && play->emitter->paused     ? STATE_EMITTER_PAUSED
           : play->settings.paused                      ? STATE_PAUSED
           : !list_is_empty(&tree_of(play)->among_held) ? STATE_LOADING
                                                        : STATE_REAL;
}

void play_update_pause(struct play *play)
{
    if (!play->top)
        return; /* This is called again when the play is admitted. */
    play->world->budget.walk_cost += VISIT_COST;
    play_invalidate(play, STALE_NODES);
    bool is_paused = pause_reason(play) != STATE_REAL;
    if (is_paused == play->clock.is_paused)
        return;
    play_pause_clock(play, is_paused);
    if (!is_paused)
        group_note_resumed(play);
    play_invalidate_plan(play);
    if (tree_of(play)->quantizing.leader)
        play_invalidate_plan(tree_of(play)->quantizing.leader);
    NODE_EACH(node, play->top) {
        if (list_is_empty(&node->ready))
            node_schedule(node);
    }
}

/* Seeking */

void play_seek(struct play *play, double seconds)
{
    if (!play->clock.has_started) {
        play->settings.start_seconds = seconds;
    } else if (tree_of(play)->cursor) {
        NODE_EACH(node, play->top) {
            if (node->type->cursor && node_is_running(node) && !node_is_within_tail(node))
                node->type->seek(node, seconds);
        }
    } else if (!play->top->is_closing) {
        play->top->type->seek(play->top, seconds);
    }
}

/* States */

enum voice_state clip_state(const struct node *node)
{
    const struct player *player = &node->player;
    if (player->voice)
        return STATE_REAL;
    if (node_or_ancestor_is_stopping(node))
        return STATE_STOPPING;
    enum voice_state pause = pause_reason(node->play);
    if (pause != STATE_REAL)
        return pause;
    if (node->play->settings.is_held_virtual)
        return STATE_HELD;
    if (player->silence != STATE_REAL)
        return player->silence;
    return player->is_starved ? STATE_STARVED : STATE_OVER_CAP;
}

/* The old half of a crossfade decides the state only if there is nothing else. */
enum voice_state play_state(const struct play *play)
{
    if (play->membership.is_queued)
        return STATE_QUEUED;
    enum voice_state state = STATE_WAITING;
    enum voice_state otherwise = prefetch_awaited_clip(play) ? STATE_LOADING : STATE_WAITING;
    NODE_EACH(node, play->top) {
        enum voice_state own = node_is_sounding(node) ? clip_state(node) : STATE_WAITING;
        if (own == STATE_STOPPING)
            otherwise = own;
        else
            state = MIN(state, own);
    }
    return state == STATE_WAITING ? otherwise : state;
}

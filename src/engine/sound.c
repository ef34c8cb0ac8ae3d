#include "engine/sound.h"

#include "engine/space/placement.h"
#include "engine/state.h"
#include "engine/voicing.h"

#define MOST_DETUNE 0.09f  /* semitones, of a copy */
#define BRIEF_SECONDS 0.05 /* a play that is gone so soon uses spare voices */

static bool opens_now(const struct node *node)
{
    return !node->clip.placed || node->clip.opened_at == play_now(node->play);
}

/* Copies are detuned a little, each by another amount, so that no comb stands still. */
static struct voicing voicing_of_copy(const struct node *copy, struct voicing voicing)
{
    if (copy->index > 0) {
        float spread = copy->index * 0.7548777f;
        voicing.values[PROPERTY_PITCH] += MOST_DETUNE * (2 * (spread - floorf(spread)) - 1);
    }
    return voicing;
}

static bool refresh_copy(struct node *copy, const struct voicing *of_play,
                         const struct placement *placement, uint32_t blocks)
{
    struct voicing of_copy = voicing_of_copy(copy, *of_play);
    bool any = false;
    NODE_EACH(node, copy) {
        if (!node_is_sounding_clip(node) || (blocks == 0 && !opens_now(node)))
            continue;
        struct voicing voicing = voicing_of_node(node, &of_copy);
        clip_refresh(node, &voicing, placement, opens_now(node) ? 0 : blocks);
        any |= blocks == 0 || playhead_is_turning(&node->clip.playhead);
    }
    return any;
}

static bool turn_cursor(struct play *play, uint32_t blocks)
{
    const struct node *root = play->top->first_child;
    while (root && root->index > 0)
        root = root->next_sibling;
    if (!root)
        return false;
    float semitones =
        node_is_sounding_clip(root) ? root->clip.semitones : play_semitones(play, root);
    int64_t step = play->cursor.target;
    if (semitones != play->cursor_semitones)
        step = step_from_speed(speed_from_semitones(semitones));
    play->cursor_semitones = semitones;
    playhead_turn(&play->cursor, step, blocks, play_now(play), play->engine->block);
    return playhead_is_turning(&play->cursor);
}

static bool refresh_copies(struct play *play, uint32_t blocks)
{
    struct voicing of_play = voicing_of_play(play);
    float margin = WIDEST_MARGIN;
    bool any = false;
    CHILD_EACH(copy, play->top) {
        struct placement placement = placement_of(play, copy->index);
        any |= refresh_copy(copy, &of_play, &placement, blocks);
        play->spatial = placement.panning.spatial;
        margin = MIN(margin, placement.margin);
    }
    play->far_until = play->engine->listeners.travelled + margin;
    return any;
}

bool sound_refresh(struct play *play, uint32_t blocks)
{
    bool turns = refresh_copies(play, blocks);
    return turn_cursor(play, blocks) || turns;
}

bool sound_open_clips(struct play *play)
{
    return refresh_copies(play, 0);
}

void sound_pause(struct play *play)
{
    NODE_EACH(node, play->top) {
        if (!node_is_sounding_clip(node))
            continue;
        /* If it is out of range as well, the next block finds that out. */
        bool silent = node->clip.level <= SILENCE_GAIN;
        node->clip.silence = play->paused ? STATE_EMITTER_PAUSED
                             : silent     ? STATE_SILENT
                                          : STATE_REAL;
        if (play->paused)
            clip_set_real(node, false);
    }
}

/* Fades use spare voices, so a clip on its way out takes nobody's place; unless its whole play is
 * fading, and slowly. */
static bool counts(const struct node *node)
{
    const struct play *play = node->play;
    if (node->clip.silence != STATE_REAL)
        return false;
    for (; node->parent; node = node->parent) {
        if (node->stopping)
            return false;
    }
    return !node->stopping ||
           node->cut_frame - play_now(play) > engine_frames(play->engine, BRIEF_SECONDS);
}

void sound_contend(struct play *play)
{
    uint32_t wanted = 0;
    float loudest = 0;
    NODE_EACH(node, play->top) {
        if (node_is_sounding_clip(node) && counts(node)) {
            wanted++;
            loudest = MAX(loudest, node->clip.level);
        }
    }
    ranking_update(play, wanted, loudest * glide_at(&play->top->fade, play_now(play)));
}

void sound_assign_voices(struct play *play)
{
    NODE_EACH(node, play->top) {
        if (!node_is_sounding_clip(node))
            continue;
        bool keeps = node->clip.silence == STATE_REAL && (play->granted || play->wanted == 0);
        clip_set_real(node, node->clip.voice ? keeps : play->granted && counts(node));
    }
    play->outranked = play->wanted > 0 && !play->granted;
}

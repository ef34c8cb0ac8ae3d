#include "engine/nodes/cues.h"

/* A very short loop could otherwise flood the clients, and hold up the block. */
enum { MOST_RUNS = 8, MOST_CUES_A_RUN = 256 };

/* The copies of a decorrelated play would each send every cue. */
static bool is_in_first_copy(const struct node *node)
{
    while (node->parent->parent)
        node = node->parent;
    return node->index == 0;
}

static int64_t track_frame_at(const struct node *node, int64_t frame)
{
    return playhead_position(&node->player.playhead, frame).frame;
}

void cues_begin(struct node *node)
{
    struct player *player = &node->player;
    if (player->track.clip->cues.count == 0 || !is_in_first_copy(node))
        return;
    player->cues_from =
        player_opens_at_start(node) ? player->track.first : track_frame_at(node, player->opened_at);
    list_append_once(&nodes_of(node)->with_cues, &player->among_with_cues);
}

/* Returns the index of the first cue at or after the frame, or the count. */
static uint32_t first_cue_from(const struct cues *cues, uint32_t frame)
{
    uint32_t first = 0;
    for (uint32_t end = cues->count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (cues->items[middle].frame < frame)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

static void report_run(const struct node *node, int64_t first, int64_t end)
{
    const struct cues *cues = &node->player.track.clip->cues;
    uint32_t from = first_cue_from(cues, (uint32_t)first);
    uint32_t to = MIN(first_cue_from(cues, (uint32_t)end), from + MOST_CUES_A_RUN);
    for (uint32_t i = from; i < to; i++)
        play_report_marker(node->play, cues->items[i].label);
}

static bool is_replaced(const struct node *node)
{
    while (node && !node->is_replaced)
        node = node->parent;
    return node != NULL;
}

/* Reports the cues before that frame of the track. A clip that only fades out under its successor,
 * as after a seek, passes them in silence. */
static void report_until(struct node *node, int64_t until)
{
    struct player *player = &node->player;
    int64_t from = MAX(player->cues_from, player->track.first);
    until = MIN(until, track_end(&player->track));
    for (int runs = 0; from < until && runs < MOST_RUNS && !is_replaced(node); runs++) {
        struct track_run run = track_run_at(&player->track, from);
        int64_t count = MIN(run.count, until - from);
        report_run(node, run.in_clip, run.in_clip + count);
        from += count;
    }
    player->cues_from = MAX(player->cues_from, until);
}

void cues_report_until(struct node *node, double at)
{
    if (!list_is_empty(&node->player.among_with_cues))
        report_until(node, track_frame_at(node, (int64_t)at));
}

void cues_end(struct node *node, bool has_played_out)
{
    if (list_is_empty(&node->player.among_with_cues))
        return;
    list_remove(&node->player.among_with_cues);
    report_until(node, has_played_out ? INT64_MAX : track_frame_at(node, play_now(node->play)));
}

void cues_finish_block(struct nodes *nodes)
{
    LIST_EACH(struct node, node, &nodes->with_cues, player.among_with_cues) {
        const struct play *play = node->play;
        report_until(node, track_frame_at(node, play->clock.is_paused ? play_now(play)
                                                                      : play_next_block(play)));
    }
}

#include "engine/nodes/node.h"

static struct beat_grid *grid_of(const struct play *play)
{
    return &tree_of(play)->grid;
}

bool play_has_tempo(const struct play *play)
{
    return play->event->tempo.bpm > 0;
}

/* Arithmetic */

/* The position is in frames of the play's timebase, or of its cursor. */
static double position_of_beat(const struct play *play, double beat)
{
    const struct tempo *tempo = &play->event->tempo;
    return play_frames(play, tempo->offset) + beat * 60 * play->world->clock.rate / tempo->bpm;
}

/* Returns the first beat whose nearest frame is this position or a later one. */
static double beat_from(const struct play *play, double position)
{
    double first = position_of_beat(play, 0), length = position_of_beat(play, 1) - first;
    double beat = fmax(floor((position - first) / length), 0);
    while (floor(position_of_beat(play, beat) + 0.5) < position)
        beat++;
    return beat;
}

static enum quantize line_kind_of_beat(const struct play *play, double beat)
{
    return fmod(beat, play->event->tempo.beats) == 0 ? QUANTIZE_BAR : QUANTIZE_BEAT;
}

double tempo_next_line(const struct play *play, double position)
{
    if (!play_has_tempo(play))
        return INFINITY;
    return floor(position_of_beat(play, beat_from(play, floor(position) + 1)) + 0.5);
}

double tempo_line_near(const struct play *play, double position)
{
    double error = play_frames(play, BEAT_TOLERANCE_SECONDS);
    double line = tempo_next_line(play, position - error - 1);
    return line <= position + error ? line : position;
}

bool tempo_has_line_at(const struct play *play, double position, enum quantize kind)
{
    if (!play_has_tempo(play))
        return false;
    double beat = beat_from(play, position);
    return floor(position_of_beat(play, beat) + 0.5) == position &&
           line_kind_of_beat(play, beat) >= kind;
}

bool tempo_is_on_line(const struct play *play, enum quantize kind)
{
    const struct beat_grid *grid = grid_of(play);
    return kind != QUANTIZE_NONE && grid->line_kind >= kind && !play->clock.is_paused &&
           floor(grid->line_at + 0.5) >= play_now(play);
}

/* Waiting */

void tempo_add(struct play *play)
{
    struct beat_grid *grid = grid_of(play);
    list_init(&grid->among_grids);
    list_init(&grid->followers);
    list_init(&grid->among_followers);
    if (play_has_tempo(play))
        list_append(&tree_of(play)->nodes->with_tempo, &grid->among_grids);
}

/* `at` is on the engine's clock. A follower that is paused starts when it is resumed. */
static void start_follower(struct play *follower, double at)
{
    list_remove(&grid_of(follower)->among_followers);
    node_wake(follower->top,
              follower->clock.is_paused ? play_now(follower) + 1 : at - follower->clock.lag,
              NEAREST_FRAME);
}

void tempo_release_followers(struct play *play, double at)
{
    double ahead = fmax(at - play_now(play), 0);
    LIST_EACH(struct play_tree, follower, &grid_of(play)->followers, grid.among_followers)
        start_follower(&follower->play, play->world->clock.now + ahead);
}

void tempo_take_followers(struct play *play, struct play *old)
{
    if (play_has_tempo(play))
        list_prepend_all(&grid_of(play)->followers, &grid_of(old)->followers);
}

void tempo_remove(struct play *play)
{
    list_remove(&grid_of(play)->among_grids);
    list_remove(&grid_of(play)->among_followers);
    tempo_release_followers(play, play_now(play));
}

void tempo_sync_to(struct play *play, uint32_t key)
{
    const struct play *sync = play_find(play->plays, key);
    if (sync == play)
        sync = play_predecessor(play);
    grid_of(play)->sync = sync;
    grid_of(play)->sync_serial = sync ? sync->serial : 0;
}

static const struct play *choose_leader(const struct play *play)
{
    const struct play *sync = grid_of(play)->sync;
    if (sync && sync->serial == grid_of(play)->sync_serial && play_has_tempo(sync))
        return sync;
    /* A play of the same name that is still waiting will never be heard, so it cannot lead. */
    for (struct play *old = play_predecessor(play); old; old = play_predecessor(old)) {
        if (old->clock.has_started && play_has_tempo(old))
            return old;
    }
    LIST_EACH(struct play_tree, tree, &tree_of(play)->nodes->with_tempo, grid.among_grids) {
        const struct play *oldest = &tree->play;
        play->world->budget.walk_cost++;
        if (oldest->clock.has_started && (!oldest->clock.is_paused || play->clock.is_paused) &&
            !oldest->is_stopping)
            return oldest;
    }
    return NULL;
}

bool tempo_wait_for_line(struct play *play)
{
    enum quantize kind = play->settings.quantize;
    const struct play *leader = kind != QUANTIZE_NONE ? choose_leader(play) : NULL;
    if (!leader)
        return false;
    if (tempo_is_on_line(leader, kind) && !play->clock.is_paused)
        start_follower(play, grid_of(leader)->line_at + leader->clock.lag);
    else
        list_append(&grid_of(leader)->followers, &grid_of(play)->among_followers);
    return true;
}

const struct play *tempo_leader_of(const struct play *play)
{
    if (list_is_empty(&grid_of(play)->among_followers))
        return NULL;
    LIST_EACH(struct play_tree, leader, &tree_of(play)->nodes->with_tempo, grid.among_grids) {
        LIST_EACH(struct play_tree, follower, &leader->grid.followers, grid.among_followers) {
            if (&follower->play == play)
                return &leader->play;
        }
    }
    return NULL;
}

/* Keeping the beat */

static void pass_beat(struct play *play, double beat, double at, bool sends_notice)
{
    struct beat_grid *grid = grid_of(play);
    grid->line_kind = line_kind_of_beat(play, beat);
    grid->line_at = at;
    if (sends_notice)
        play_report(play, REPORT_BEAT, (uint32_t)fmod(beat, INT32_MAX));
    for (struct node *node = play->top; node && play->refresh.watchers > 0;
         node = node_after(node, play->top)) {
        if (node_is_running(node) && node->type->on_beat)
            node->type->on_beat(node, at);
    }
    LIST_EACH(struct play_tree, tree, &grid->followers, grid.among_followers) {
        struct play *follower = &tree->play;
        if (grid->line_kind >= follower->settings.quantize && !follower->clock.is_paused)
            start_follower(follower, at + play->clock.lag);
    }
}

void tempo_retime(struct play *play)
{
    if (!play_has_tempo(play) || !play->top)
        return;
    const struct play_tree *tree = tree_of(play);
    double at = timebase_frame_of(&tree->timebase, position_of_beat(play, tree->grid.next_beat));
    node_wake(play->top, tree->cursor ? INFINITY : at, NEAREST_FRAME);
}

void tempo_restart(struct play *play, double at)
{
    struct play_tree *tree = tree_of(play);
    if (play_has_tempo(play))
        tree->grid.next_beat = beat_from(play, floor(timebase_time_at(&tree->timebase, at) + 0.5));
    tempo_retime(play);
}

void tempo_tick(struct play *play, double at)
{
    pass_beat(play, grid_of(play)->next_beat++, at, true);
    tempo_retime(play);
}

void tempo_follow_cursor(struct play *play, struct node *node)
{
    tree_of(play)->cursor = node;
    /* A cursor may have passed a line a little ahead of time. */
    tempo_restart(play, fmax(play_now(play), floor(grid_of(play)->line_at + 0.5)) + 1);
}

void tempo_pass(struct play *play, double position, double at, bool sends_notice)
{
    if (tempo_has_line_at(play, position, QUANTIZE_BEAT))
        pass_beat(play, beat_from(play, position), at, sends_notice);
}

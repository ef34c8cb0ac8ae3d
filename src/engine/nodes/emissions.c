#include "engine/nodes/node.h"

#define RECENT_SECONDS 0.25

static int64_t recent_until(const struct play *play)
{
    return play->world->clock.now + (int64_t)(RECENT_SECONDS * play->world->clock.rate);
}

/* A layer that its blend has faded out has minus infinity. */
static float loudness_of_clip(const struct node *node)
{
    float loudness = node->player.silence == STATE_SILENT_LAYER ? -INFINITY : 0;
    for (; node->parent; node = node->parent)
        loudness += node->def->loudness;
    return loudness;
}

/* A play that cannot be heard anywhere has minus infinity. */
static float loudness_of_play(const struct play *play)
{
    if (!event_is_positional(play->event) || play->clock.is_paused ||
        play_pose(play).position_count == 0)
        return -INFINITY;
    float loudness = -INFINITY;
    NODE_EACH(node, play->top) {
        if (node_is_sounding(node) && !node_part(node).point)
            loudness = fmaxf(loudness, loudness_of_clip(node));
    }
    const struct recent_loudness *recent = &tree_of(play)->recent;
    return loudness == -INFINITY && play->world->clock.now < recent->until ? recent->db : loudness;
}

static struct emission emission_of(const struct play *play, float loudness, struct vec3 position)
{
    return (struct emission){.play = play_key(play),
                             .event = play->event->id,
                             .emitter = play_emitter_handle(play),
                             .loudness = loudness,
                             .position = position,
                             .zone = play_pose(play).zone};
}

void emissions_note_ended_clip(const struct node *node)
{
    const struct play *play = node->play;
    struct recent_loudness *recent = &tree_of(play)->recent;
    float loudness =
        play->is_spatial && !node_part(node).point ? loudness_of_clip(node) : -INFINITY;
    if (loudness > -INFINITY && (play->world->clock.now >= recent->until || loudness >= recent->db))
        *recent = (struct recent_loudness){loudness, recent_until(play)};
}

void emissions_note_ended_play(struct play *play)
{
    float loudness = play->is_spatial ? loudness_of_play(play) : -INFINITY;
    if (loudness == -INFINITY)
        return;
    struct ended_plays *all = &tree_of(play)->nodes->ended;
    struct pose pose = play_pose(play);
    struct vec3 position =
        pose_position(pose, MIN(play->source.choice.current.from.key, pose.position_count - 1));
    struct ended_play *ended = &all->ring[all->next++ % MAX_RECENTLY_ENDED];
    *ended =
        (struct ended_play){.emission = emission_of(play, loudness, position),
                            .until = recent_until(play),
                            .first_position = all->positions_written,
                            .position_count = pose.position_count > 1 ? pose.position_count : 0,
                            .is_line = pose.is_line};
    ended->emission.ended = true;
    for (uint32_t i = 0; i < ended->position_count; i++)
        all->positions[all->positions_written++ % ENDED_POSITIONS] = pose.positions[i];
    play_report(play, REPORT_RECENTLY_ENDED, play_emitter_handle(play));
}

/* Snapshots */

static void add(struct snapshot *snapshot, struct emission emission)
{
    if (snapshot->count < snapshot->capacity)
        snapshot->emissions[snapshot->count++] = emission;
    else
        snapshot->overflowed = true;
}

/* The nearest position is always added. The others take only what room there is to spare. */
static void add_at_each(struct snapshot *snapshot, struct emission emission,
                        const struct pose *pose, uint32_t *spare)
{
    const struct vec3 *positions = pose->positions;
    uint32_t count = pose_point_count(pose), nearest = 0, others = count - 1;
    for (uint32_t i = 1; i < count; i++) {
        if (vec3_distance(positions[i], snapshot->point) <
            vec3_distance(positions[nearest], snapshot->point))
            nearest = i;
    }
    emission.position = pose_point(pose, nearest, snapshot->point);
    add(snapshot, emission);
    if (others > *spare)
        return;
    *spare -= others;
    emission.same_play = true;
    for (uint32_t i = 0; i < count; i++) {
        emission.position = positions[i];
        if (i != nearest)
            add(snapshot, emission);
    }
}

static void add_ended(struct snapshot *snapshot, const struct ended_plays *all,
                      const struct ended_play *ended, uint32_t *spare)
{
    bool is_overwritten = all->positions_written - ended->first_position > ENDED_POSITIONS;
    if (ended->position_count == 0 || is_overwritten) {
        add(snapshot, ended->emission);
        return;
    }
    struct vec3 positions[MAX_POSITIONS];
    for (uint32_t i = 0; i < ended->position_count; i++)
        positions[i] = all->positions[(ended->first_position + i) % ENDED_POSITIONS];
    add_at_each(snapshot, ended->emission,
                &(struct pose){positions, ended->position_count, .is_line = ended->is_line}, spare);
}

/* Each clip that has a place of its own is heard from there, as far as there is room to spare. */
static void add_scattered(struct snapshot *snapshot, const struct play *play, bool has_emission,
                          uint32_t *spare)
{
    NODE_EACH(node, play->top) {
        const struct source_point *point = node_is_sounding(node) ? node_part(node).point : NULL;
        if (!point || (has_emission && *spare == 0))
            continue;
        struct emission emission = emission_of(play, loudness_of_clip(node), point->position);
        emission.zone = point->zone;
        emission.same_play = has_emission;
        add(snapshot, emission);
        *spare -= has_emission;
        has_emission = true;
    }
}

static void add_play(struct snapshot *snapshot, const struct play *play, uint32_t *spare)
{
    float loudness = loudness_of_play(play);
    struct pose pose = play_pose(play);
    if (loudness > -INFINITY)
        add_at_each(snapshot, emission_of(play, loudness, pose_position(pose, 0)), &pose, spare);
    if (play->event->scatters && !play->clock.is_paused)
        add_scattered(snapshot, play, loudness > -INFINITY, spare);
}

void emissions_snapshot(const struct nodes *nodes, struct snapshot *snapshot)
{
    const struct plays *plays = nodes->plays;
    const struct ended_plays *ended = &nodes->ended;
    int64_t now = plays->world->clock.now;
    uint32_t count = plays->pool.used;
    for (uint32_t i = 0; i < MAX_RECENTLY_ENDED; i++)
        count += now < ended->ring[i].until;
    uint32_t spare = snapshot->capacity - MIN(count, snapshot->capacity);
    plays->world->budget.walk_cost += plays->pool.used;
    for (uint32_t i = 0; i < MAX_RECENTLY_ENDED; i++) {
        if (now < ended->ring[i].until)
            add_ended(snapshot, ended, &ended->ring[i], &spare);
    }
    LIST_EACH(struct play, play, &plays->all, among_all)
        add_play(snapshot, play, &spare);
}

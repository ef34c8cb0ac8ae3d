#include "engine/rooms/earshot.h"

#include "engine/space/source.h"
#include "engine/state.h"

#define LINGER_SECONDS 0.25

/* Minus infinity for a layer that its blend has faded out. */
static float loudness_of_clip(const struct node *node)
{
    float loudness = node->clip.silence == STATE_SILENT_LAYER ? -INFINITY : 0;
    for (; node->parent; node = node->parent)
        loudness += node->def->loudness;
    return loudness;
}

static bool has_place(const struct play *play)
{
    return play->event->spatial && !play->event->environmental && !play->paused &&
           source_of(play).position_count > 0;
}

void earshot_end_clip(const struct node *node)
{
    struct play *play = node->play;
    struct afterglow *afterglow = &play->afterglow;
    int64_t now = play->engine->now;
    if (!play->spatial)
        return;
    float loudness = loudness_of_clip(node);
    if (loudness > -INFINITY && (now >= afterglow->until || loudness >= afterglow->loudness))
        *afterglow =
            (struct afterglow){loudness, now + (int64_t)(LINGER_SECONDS * play->engine->rate)};
}

static struct emission noise_of(const struct play *play, float loudness, struct vec3 position)
{
    return (struct emission){.play = (uint32_t)play->entry.key,
                             .event = play->event->id,
                             .emitter = play_emitter_handle(play),
                             .loudness = loudness,
                             .position = position};
}

/* Between its clips, a play is as loud as it has just been. */
static float loudness_of_play(const struct play *play)
{
    float loudness = -INFINITY;
    NODE_EACH(node, play->top) {
        if (node_is_sounding_clip(node))
            loudness = fmaxf(loudness, loudness_of_clip(node));
    }
    bool glows = loudness == -INFINITY && play->engine->now < play->afterglow.until;
    return glows ? play->afterglow.loudness : loudness;
}

void earshot_end_play(struct play *play)
{
    struct earshot *earshot = &play->engine->earshot;
    float loudness = play->spatial && has_place(play) ? loudness_of_play(play) : -INFINITY;
    if (loudness == -INFINITY)
        return;
    struct source source = source_of(play);
    struct vec3 position =
        source.positions[MIN(play->handover.position, source.position_count - 1)];
    struct ended_play *ended = &earshot->ended[earshot->next++ % MAX_RECENTLY_ENDED];
    *ended = (struct ended_play){
        .noise = noise_of(play, loudness, position),
        .until = play->engine->now + (int64_t)(LINGER_SECONDS * play->engine->rate),
        .first_position = earshot->positions_written,
        .position_count = source.position_count > 1 ? source.position_count : 0};
    ended->noise.ended = true;
    for (uint32_t i = 0; i < ended->position_count; i++)
        earshot->positions[earshot->positions_written++ % LINGERING_POSITIONS] =
            source.positions[i];
    play_report(play, REPORT_RECENTLY_ENDED, play_emitter_handle(play));
}

static void add(struct snapshot *snapshot, struct emission noise)
{
    if (snapshot->count < snapshot->capacity)
        snapshot->emissions[snapshot->count++] = noise;
    else
        snapshot->overflowed = true;
}

/* At the nearest of the positions. The others take only what room there is to spare. */
static void add_at_each(struct snapshot *snapshot, struct emission noise,
                        const struct vec3 *positions, uint32_t count, uint32_t *spare)
{
    uint32_t nearest = 0, others = count - 1;
    for (uint32_t i = 1; i < count; i++) {
        if (vec3_distance(positions[i], snapshot->point) <
            vec3_distance(positions[nearest], snapshot->point))
            nearest = i;
    }
    noise.position = positions[nearest];
    add(snapshot, noise);
    if (others > *spare)
        return;
    *spare -= others;
    noise.same_play = true;
    for (uint32_t i = 0; i < count; i++) {
        noise.position = positions[i];
        if (i != nearest)
            add(snapshot, noise);
    }
}

static void add_ended(struct snapshot *snapshot, const struct earshot *earshot,
                      const struct ended_play *ended, uint32_t *spare)
{
    bool is_overwritten = earshot->positions_written - ended->first_position > LINGERING_POSITIONS;
    if (ended->position_count == 0 || is_overwritten) {
        add(snapshot, ended->noise);
        return;
    }
    struct vec3 positions[MAX_POSITIONS];
    for (uint32_t i = 0; i < ended->position_count; i++)
        positions[i] = earshot->positions[(ended->first_position + i) % LINGERING_POSITIONS];
    add_at_each(snapshot, ended->noise, positions, ended->position_count, spare);
}

static void add_play(struct snapshot *snapshot, const struct play *play, uint32_t *spare)
{
    float loudness = has_place(play) ? loudness_of_play(play) : -INFINITY;
    if (loudness == -INFINITY)
        return;
    struct source source = source_of(play);
    add_at_each(snapshot, noise_of(play, loudness, source.positions[0]), source.positions,
                source.position_count, spare);
}

void earshot_snapshot(struct engine *engine, struct snapshot *snapshot)
{
    const struct earshot *earshot = &engine->earshot;
    uint32_t plays = engine->plays.pool.used;
    for (uint32_t i = 0; i < MAX_RECENTLY_ENDED; i++)
        plays += engine->now < earshot->ended[i].until;
    uint32_t spare = snapshot->capacity - MIN(plays, snapshot->capacity);
    engine->glances += engine->plays.pool.used;
    for (uint32_t i = 0; i < MAX_RECENTLY_ENDED; i++) {
        if (engine->now < earshot->ended[i].until)
            add_ended(snapshot, earshot, &earshot->ended[i], &spare);
    }
    LIST_EACH(struct play, play, &engine->plays.all, all)
        add_play(snapshot, play, &spare);

    uint32_t doors = map_has_zones(engine->model) ? engine->model->names[NAMES_PORTAL].count : 0;
    snapshot->portal_count = MIN(snapshot->portal_count, doors);
    for (uint32_t id = 0; id < snapshot->portal_count; id++)
        snapshot->openings[id] = engine->rooms->doorways.doors[id].open;
}

#include "engine/ranking.h"

#include <string.h>

#include "engine/state.h"

#define INCUMBENCY \
    1.19f /* 1.5 dB: what a play must be beaten by, so that near equals do not flap */
#define RERANK_SECONDS 0.02

/* Plays are sorted by counting. The grades are the top bits of the importance as a float: 32 for
 * each doubling, from 2^10 down to 2^-22. */
enum { GRADES = 1024, GRADE_SHIFT = 18, TOP_GRADE = (127 + 10) << (23 - GRADE_SHIFT) };

/* Further newcomers in one block wait for its end, which only the very shortest clips notice. */
enum { EARLY_RANKINGS = 2 };

void ranking_init(struct engine *engine)
{
    struct ranking *ranking = &engine->ranking;
    list_init(&ranking->contenders);
    ranking->weakest = INFINITY;
    for (uint32_t id = 0; id < engine->model->names[NAMES_BUS].count; id++) {
        const struct bus_def *def = model_definition(engine->model, NAMES_BUS, id);
        ranking->buses_limit |= def && def->voices != UINT32_MAX;
    }
    ranking->order = ARENA_NEW(&engine->arena, struct play *, engine->plays.pool.capacity);
    ranking->tally = ARENA_NEW(&engine->arena, uint32_t, GRADES + 1);
}

static void tally_up(struct ranking *ranking, const struct play *play, int sign)
{
    if (!play->granted) {
        ranking->denied += play->wanted > 0 ? sign : 0;
        return;
    }
    ranking->granted += sign * play->wanted;
    for (struct bus *bus = play->bus; bus && ranking->buses_limit; bus = bus->parent)
        bus->granted += sign * play->wanted;
}

/* Whether so many more voices would be within the engine's limit and those of the play's buses. */
static bool has_room(const struct play *play, uint32_t more)
{
    const struct ranking *ranking = &play->engine->ranking;
    for (const struct bus *bus = play->bus; bus && ranking->buses_limit; bus = bus->parent) {
        if (bus->granted + more > bus->def->voices)
            return false;
    }
    return ranking->granted + more <= play->engine->model->settings.real_voices;
}

void ranking_update(struct play *play, uint32_t wanted, float importance)
{
    struct ranking *ranking = &play->engine->ranking;
    if (wanted == play->wanted && importance == play->importance)
        return;
    bool newcomer = play->wanted == 0 && wanted > 0;

    tally_up(ranking, play, -1);
    play->wanted = wanted;
    play->importance = importance;
    if (newcomer) {
        list_append(&ranking->contenders, &play->contending);
        play->granted = has_room(play, wanted);
    } else if (wanted == 0) {
        list_remove(&play->contending);
        play->granted = false;
    }
    tally_up(ranking, play, 1);

    if (play->granted)
        ranking->weakest = MIN(ranking->weakest, importance);
    ranking->stale = true;
    ranking->urgent |=
        play->granted ? !has_room(play, 0) : newcomer && importance > ranking->weakest;
}

/* From 0, the most important. A play that has not been heard yet has no place to keep. */
static uint32_t grade_of(const struct play *play)
{
    bool incumbent = play->granted && play->started_at < play_now(play);
    float importance = play->importance * (incumbent ? INCUMBENCY : 1);
    int32_t bits = 0;
    memcpy(&bits, &importance, sizeof bits);
    int32_t grade = TOP_GRADE - (bits >> GRADE_SHIFT);
    return (uint32_t)MIN(MAX(grade, 0), GRADES - 1);
}

static uint32_t sort(struct ranking *ranking)
{
    uint32_t *tally = ranking->tally;
    memset(tally, 0, (GRADES + 1) * sizeof *tally);
    LIST_EACH(struct play, play, &ranking->contenders, contending)
        tally[grade_of(play) + 1]++;
    for (uint32_t grade = 1; grade <= GRADES; grade++)
        tally[grade] += tally[grade - 1];
    LIST_EACH(struct play, play, &ranking->contenders, contending)
        ranking->order[tally[grade_of(play)]++] = play;
    return tally[GRADES];
}

static void rank(struct engine *engine)
{
    struct ranking *ranking = &engine->ranking;
    uint32_t count = sort(ranking), promoted = 0;
    for (uint32_t id = 0; id < engine->model->names[NAMES_BUS].count; id++)
        engine->buses.all[id].granted = 0;
    ranking->granted = ranking->denied = 0;
    ranking->weakest = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        struct play *play = ranking->order[i];
        bool had = play->granted;
        play->granted = has_room(play, play->wanted);
        tally_up(ranking, play, 1);
        if (play->granted)
            ranking->weakest = MIN(ranking->weakest, play->importance);
        if (had && !play->granted)
            refresh_voices(play);
        else if (!had && play->granted)
            ranking->order[promoted++] = play; /* once the losers have given up their voices */
    }
    for (uint32_t i = 0; i < promoted; i++)
        refresh_voices(ranking->order[i]);

    ranking->urgent = ranking->stale = false;
    ranking->ranked_at = engine->now;
    ranking->rankings++;
}

void ranking_end_frame(struct engine *engine)
{
    if (engine->ranking.urgent && engine->ranking.rankings < EARLY_RANKINGS)
        rank(engine);
}

void ranking_end_block(struct engine *engine)
{
    struct ranking *ranking = &engine->ranking;
    bool due = ranking->stale && ranking->denied > 0 &&
               engine->now - ranking->ranked_at >= engine_frames(engine, RERANK_SECONDS);
    if (ranking->urgent || due)
        rank(engine);
    ranking->rankings = 0;
}

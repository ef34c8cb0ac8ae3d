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
    ranking->weakest = INFINITY;
    ranking->contenders = ARENA_NEW(&engine->arena, struct contender, engine->plays.pool.capacity);
    ranking->order = ARENA_NEW(&engine->arena, uint32_t, engine->plays.pool.capacity);
    ranking->tally = ARENA_NEW(&engine->arena, uint32_t, GRADES + 1);
}

static void tally_up(struct ranking *ranking, const struct contender *contender, int sign)
{
    if (!contender->granted) {
        ranking->denied += sign;
        return;
    }
    ranking->granted += sign * contender->wanted;
    ranking->players += contender->spatial ? sign * contender->wanted : 0;
    for (struct bus *bus = contender->bus; bus && ranking->buses_limit; bus = bus->parent)
        bus->granted += sign * contender->wanted;
}

static bool lacks_players(const struct engine *engine, const struct contender *contender,
                          uint32_t more)
{
    return contender->spatial && map_has_zones(engine->model) &&
           engine->ranking.players + more > engine->model->acoustics.max_players;
}

/* Whether so many more voices would be within the limits of the engine, the map and the buses. */
static bool has_room(const struct engine *engine, const struct contender *contender, uint32_t more)
{
    if (engine->ranking.granted + more > engine->model->settings.real_voices ||
        lacks_players(engine, contender, more))
        return false;
    for (const struct bus *bus = contender->bus; bus && engine->ranking.buses_limit;
         bus = bus->parent) {
        if (bus->granted + more > bus->def->voices)
            return false;
    }
    return true;
}

static void enter(struct play *play)
{
    struct engine *engine = play->engine;
    struct ranking *ranking = &engine->ranking;
    play->contender = &ranking->contenders[ranking->count++];
    *play->contender = (struct contender){
        play, play->bus, engine->now, play->importance, play->wanted, .spatial = play->spatial};
    play->granted = play->contender->granted = has_room(engine, play->contender, play->wanted);
    tally_up(ranking, play->contender, 1);
    ranking->urgent |= !play->granted && play->importance > ranking->weakest;
}

static void leave(struct play *play)
{
    struct ranking *ranking = &play->engine->ranking;
    tally_up(ranking, play->contender, -1);
    *play->contender = ranking->contenders[--ranking->count];
    play->contender->play->contender = play->contender;
    play->contender = NULL;
    play->granted = false;
}

static void revise(struct play *play)
{
    struct ranking *ranking = &play->engine->ranking;
    struct contender *contender = play->contender;
    tally_up(ranking, contender, -1);
    contender->wanted = play->wanted;
    contender->importance = play->importance;
    contender->spatial = play->spatial;
    tally_up(ranking, contender, 1);
    ranking->urgent |= play->granted && !has_room(play->engine, contender, 0);
}

void ranking_update(struct play *play, uint32_t wanted, float importance)
{
    struct ranking *ranking = &play->engine->ranking;
    bool changed = wanted != play->wanted ||
                   (wanted > 0 &&
                    (importance != play->importance || play->contender->spatial != play->spatial));
    play->wanted = wanted;
    play->importance = importance;
    if (!changed)
        return;
    if (!play->contender)
        enter(play);
    else if (wanted == 0)
        leave(play);
    else
        revise(play);
    if (play->granted)
        ranking->weakest = MIN(ranking->weakest, importance);
    ranking->stale = true;
}

/* From 0, the most important. One that has only just come has no place to keep. */
static uint32_t grade_of(const struct contender *contender, int64_t now)
{
    bool incumbent = contender->granted && contender->since < now;
    float importance = contender->importance * (incumbent ? INCUMBENCY : 1);
    int32_t bits = 0;
    memcpy(&bits, &importance, sizeof bits);
    int32_t grade = TOP_GRADE - (bits >> GRADE_SHIFT);
    return (uint32_t)MIN(MAX(grade, 0), GRADES - 1);
}

static void sort(struct ranking *ranking, int64_t now)
{
    uint32_t *tally = ranking->tally;
    memset(tally, 0, (GRADES + 1) * sizeof *tally);
    for (uint32_t i = 0; i < ranking->count; i++)
        tally[grade_of(&ranking->contenders[i], now) + 1]++;
    for (uint32_t grade = 1; grade <= GRADES; grade++)
        tally[grade] += tally[grade - 1];
    for (uint32_t i = 0; i < ranking->count; i++)
        ranking->order[tally[grade_of(&ranking->contenders[i], now)]++] = i;
}

static void tell(const struct contender *contender)
{
    contender->play->granted = contender->granted;
    refresh_voices(contender->play);
}

static void report_exhaustion(struct engine *engine)
{
    if (engine->now < engine->ranking.quiet_until)
        return;
    engine->ranking.quiet_until = engine->now + engine->rate;
    reports_send(engine, (struct report){.type = REPORT_EXHAUSTED});
}

static void rank(struct engine *engine)
{
    struct ranking *ranking = &engine->ranking;
    uint32_t promoted = 0;
    sort(ranking, engine->now);
    for (uint32_t id = 0; id < engine->model->names[NAMES_BUS].count; id++)
        engine->buses.all[id].granted = 0;
    ranking->granted = ranking->players = ranking->denied = 0;
    ranking->weakest = INFINITY;

    for (uint32_t i = 0; i < ranking->count; i++) {
        struct contender *contender = &ranking->contenders[ranking->order[i]];
        bool had = contender->granted;
        contender->granted = has_room(engine, contender, contender->wanted);
        if (!contender->granted && lacks_players(engine, contender, contender->wanted))
            report_exhaustion(engine);
        tally_up(ranking, contender, 1);
        if (contender->granted)
            ranking->weakest = MIN(ranking->weakest, contender->importance);
        if (had && !contender->granted)
            tell(contender);
        else if (!had && contender->granted)
            ranking->order[promoted++] = ranking->order[i]; /* once the losers have let go */
    }
    for (uint32_t i = 0; i < promoted; i++)
        tell(&ranking->contenders[ranking->order[i]]);

    ranking->urgent = ranking->stale = false;
    ranking->ranked_at = engine->now;
    ranking->rankings++;
}

void ranking_restart(struct engine *engine)
{
    struct ranking *ranking = &engine->ranking;
    ranking->buses_limit = false;
    for (uint32_t i = 0; i < engine->buses.count; i++)
        ranking->buses_limit |= engine->buses.all[i].def->voices != UINT32_MAX;
    for (uint32_t i = 0; i < ranking->count; i++)
        ranking->contenders[i].bus = ranking->contenders[i].play->bus;
    rank(engine);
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

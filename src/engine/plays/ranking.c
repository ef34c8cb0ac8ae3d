#include <string.h>

#include "engine/plays/play.h"

/* A real play must be beaten by 1.5 dB, so that two near equals do not keep swapping. */
#define HYSTERESIS 1.19f
#define RERANK_SECONDS 0.02

/* Plays are sorted by counting them into grades. A grade is the top bits of the importance as a
 * float, which gives 32 grades for each doubling from 2^-22 to 2^10. */
enum { GRADES = 1024, GRADE_SHIFT = 18, TOP_GRADE = (127 + 10) << (23 - GRADE_SHIFT) };

/* The plays that are not to be virtualized have grades of their own, above all others. */
enum { ALL_GRADES = 2 * GRADES };

/* After this many rankings within a block, new plays wait for the one at its end. Only the very
 * shortest clips notice that. */
enum { MAX_EARLY_RANKINGS = 2 };

void ranking_init(struct ranking *ranking, struct arena *arena, struct world *world,
                  uint32_t capacity)
{
    ranking->world = world;
    ranking->weakest = INFINITY;
    ranking->candidates = ARENA_NEW(arena, struct candidate, capacity);
    ranking->order = ARENA_NEW(arena, uint32_t, capacity);
    ranking->tally = ARENA_NEW(arena, uint32_t, ALL_GRADES + 1);
    ranking->changed = ARENA_NEW(arena, struct play *, capacity);
}

/* Limits */

/* Adds the candidate to the totals, or with a sign of -1 takes it away. */
static void count_candidate(struct ranking *ranking, const struct candidate *candidate, int sign)
{
    if (!candidate->is_granted) {
        ranking->denied_plays += sign;
        return;
    }
    ranking->granted_voices += sign * candidate->wanted;
    ranking->granted_spatial_voices += candidate->is_spatial ? sign * candidate->wanted : 0;
    for (struct bus *bus = candidate->bus; bus && ranking->has_bus_limits; bus = bus->parent)
        bus->real_voices += sign * candidate->wanted;
}

static bool exceeds_max_players(const struct ranking *ranking, const struct candidate *candidate,
                                uint32_t more)
{
    const struct model *model = ranking->world->model;
    return candidate->is_spatial && map_has_zones(model) &&
           ranking->granted_spatial_voices + more > model->acoustics.max_players;
}

/* Returns whether so many more voices are within the limits of the engine, the map and the buses.
 */
static bool has_room(const struct ranking *ranking, const struct candidate *candidate,
                     uint32_t more)
{
    if (ranking->granted_voices + more > ranking->world->model->settings.real_voices ||
        exceeds_max_players(ranking, candidate, more))
        return false;
    for (const struct bus *bus = candidate->bus; bus && ranking->has_bus_limits;
         bus = bus->parent) {
        if (bus->real_voices + more > bus->def->voices)
            return false;
    }
    return true;
}

void ranking_explain(const struct play *play, struct listing *explanation)
{
    const struct ranking *ranking = &play->plays->ranking;
    const struct candidate *candidate = play->rank.candidate;
    if (!candidate || candidate->is_granted || explanation->cause_count == MAX_CAUSES)
        return;
    struct level_cause limit = {CAUSE_VOICES, NO_ID, 0};
    for (const struct bus *bus = candidate->bus; bus && ranking->has_bus_limits;
         bus = bus->parent) {
        if (bus->real_voices + candidate->wanted > bus->def->voices)
            limit.source = bus->def->id;
    }
    if (exceeds_max_players(ranking, candidate, candidate->wanted))
        limit = (struct level_cause){CAUSE_MAX_PLAYERS, NO_ID, 0};
    explanation->causes[explanation->cause_count++] = limit;
}

/* Candidates */

static void set_granted(struct play *play, bool is_granted)
{
    play->rank.is_granted = play->source.is_real = is_granted;
}

/* The release of an interrupted line must not keep the voice from the line that follows. */
static bool comes_first(const struct play *play)
{
    return !play->event->virtualize && !play->is_stopping;
}

static void add_candidate(struct ranking *ranking, struct play *play)
{
    struct play_rank *rank = &play->rank;
    struct candidate *candidate = rank->candidate = &ranking->candidates[ranking->count++];
    *candidate = (struct candidate){play,
                                    play->bus,
                                    play->world->clock.now,
                                    rank->importance,
                                    rank->wanted,
                                    .is_spatial = play->is_spatial,
                                    .comes_first = comes_first(play)};
    candidate->is_granted = has_room(ranking, candidate, rank->wanted);
    set_granted(play, candidate->is_granted);
    count_candidate(ranking, candidate, 1);
    bool may_displace =
        !rank->is_granted && (rank->importance > ranking->weakest || candidate->comes_first);
    ranking->is_urgent |= may_displace;
    ranking->world->budget.voice_starts += rank->is_granted || may_displace;
}

static void remove_candidate(struct ranking *ranking, struct play *play)
{
    struct candidate *candidate = play->rank.candidate;
    count_candidate(ranking, candidate, -1);
    *candidate = ranking->candidates[--ranking->count];
    candidate->play->rank.candidate = candidate;
    play->rank.candidate = NULL;
    set_granted(play, false);
}

static void update_candidate(struct ranking *ranking, const struct play *play)
{
    struct candidate *candidate = play->rank.candidate;
    count_candidate(ranking, candidate, -1);
    candidate->wanted = play->rank.wanted;
    candidate->importance = play->rank.importance;
    candidate->is_spatial = play->is_spatial;
    candidate->comes_first = comes_first(play);
    count_candidate(ranking, candidate, 1);
    ranking->is_urgent |= play->rank.is_granted && !has_room(ranking, candidate, 0);
}

void ranking_update(struct play *play, uint32_t wanted, float importance)
{
    struct ranking *ranking = &play->plays->ranking;
    struct play_rank *rank = &play->rank;
    bool has_changed = wanted != rank->wanted ||
                       (wanted > 0 && (importance != rank->importance ||
                                       rank->candidate->is_spatial != play->is_spatial ||
                                       rank->candidate->comes_first != comes_first(play)));
    rank->wanted = wanted;
    rank->importance = importance;
    if (!has_changed)
        return;
    if (!rank->candidate)
        add_candidate(ranking, play);
    else if (wanted == 0)
        remove_candidate(ranking, play);
    else
        update_candidate(ranking, play);
    if (rank->is_granted)
        ranking->weakest = MIN(ranking->weakest, importance);
    ranking->is_stale = true;
}

/* Ranking */

/* Grade 0 is the most important. A play that was granted only on this frame gets no hysteresis. */
static uint32_t grade_of(const struct candidate *candidate, int64_t now)
{
    bool is_established = candidate->is_granted && candidate->since < now;
    float importance = candidate->importance * (is_established ? HYSTERESIS : 1);
    int32_t bits = 0;
    memcpy(&bits, &importance, sizeof bits);
    int32_t grade = TOP_GRADE - (bits >> GRADE_SHIFT);
    return (uint32_t)MIN(MAX(grade, 0), GRADES - 1) + (candidate->comes_first ? 0 : GRADES);
}

static void sort(struct ranking *ranking, int64_t now)
{
    uint32_t *tally = ranking->tally;
    memset(tally, 0, (ALL_GRADES + 1) * sizeof *tally);
    for (uint32_t i = 0; i < ranking->count; i++)
        tally[grade_of(&ranking->candidates[i], now) + 1]++;
    for (uint32_t grade = 1; grade <= ALL_GRADES; grade++)
        tally[grade] += tally[grade - 1];
    for (uint32_t i = 0; i < ranking->count; i++)
        ranking->order[tally[grade_of(&ranking->candidates[i], now)]++] = i;
}

/* Running out of `max_players` is reported at most once a second. */
static void report_exhaustion(struct ranking *ranking)
{
    struct world *world = ranking->world;
    if (world->clock.now < ranking->next_exhausted_report)
        return;
    ranking->next_exhausted_report = world->clock.now + world->clock.rate;
    reports_send(&world->reports, (struct report){.type = REPORT_EXHAUSTED});
}

static void clear_totals(struct ranking *ranking)
{
    const struct bus_table *buses = ranking->world->buses.table;
    for (uint32_t id = 0; id < buses->count; id++)
        buses->all[id].real_voices = 0;
    ranking->granted_voices = ranking->granted_spatial_voices = ranking->denied_plays = 0;
    ranking->weakest = INFINITY;
}

static struct grant_changes rank(struct ranking *ranking)
{
    uint32_t changed = 0, promoted = 0;
    sort(ranking, ranking->world->clock.now);
    clear_totals(ranking);
    for (uint32_t i = 0; i < ranking->count; i++) {
        struct candidate *candidate = &ranking->candidates[ranking->order[i]];
        bool was_granted = candidate->is_granted;
        candidate->is_granted = has_room(ranking, candidate, candidate->wanted);
        if (!candidate->is_granted && exceeds_max_players(ranking, candidate, candidate->wanted))
            report_exhaustion(ranking);
        count_candidate(ranking, candidate, 1);
        if (candidate->is_granted)
            ranking->weakest = MIN(ranking->weakest, candidate->importance);
        if (candidate->is_granted == was_granted)
            continue;
        set_granted(candidate->play, candidate->is_granted);
        if (was_granted)
            ranking->changed[changed++] = candidate->play;
        else
            ranking->order[promoted++] = ranking->order[i];
    }
    for (uint32_t i = 0; i < promoted; i++)
        ranking->changed[changed++] = ranking->candidates[ranking->order[i]].play;
    ranking->is_urgent = ranking->is_stale = false;
    ranking->ranked_at = ranking->world->clock.now;
    ranking->rankings_in_block++;
    return (struct grant_changes){ranking->changed, changed};
}

struct grant_changes ranking_end_frame(struct ranking *ranking)
{
    bool is_due = ranking->is_urgent && ranking->rankings_in_block < MAX_EARLY_RANKINGS;
    return is_due ? rank(ranking) : (struct grant_changes){0};
}

struct grant_changes ranking_end_block(struct ranking *ranking)
{
    const struct engine_clock *clock = &ranking->world->clock;
    bool is_due = ranking->is_urgent ||
                  (ranking->is_stale && ranking->denied_plays > 0 &&
                   clock->now - ranking->ranked_at >= clock_frames(clock, RERANK_SECONDS));
    struct grant_changes changes = is_due ? rank(ranking) : (struct grant_changes){0};
    ranking->rankings_in_block = 0;
    return changes;
}

struct grant_changes ranking_restart(struct ranking *ranking)
{
    const struct bus_table *buses = ranking->world->buses.table;
    ranking->has_bus_limits = false;
    for (uint32_t id = 0; id < buses->count; id++)
        ranking->has_bus_limits |= buses->all[id].def->voices != UINT32_MAX;
    for (uint32_t i = 0; i < ranking->count; i++) {
        struct candidate *candidate = &ranking->candidates[i];
        candidate->bus = candidate->play->bus;
        candidate->comes_first = comes_first(candidate->play);
    }
    return rank(ranking);
}

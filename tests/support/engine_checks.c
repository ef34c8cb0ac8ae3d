#include "support/engine_checks.h"

#include "engine/modules.h"
#include "support/test.h"

#define check(claim)                                                                    \
    do {                                                                                \
        if (!(claim))                                                                   \
            fail_msg("frame %lld: not %s", (long long)engine->world.clock.now, #claim); \
    } while (0)

static void check_event_counts(const struct engine *engine)
{
    for (uint32_t id = 0; id < engine->world.model->names[NAMES_EVENT].count; id++) {
        uint32_t counted = 0;
        LIST_EACH(struct play, play, &engine->plays.events[id].plays, of_event) {
            /* A distant play stops counting as soon as a stop or a key-off is sent to it. */
            bool may_count =
                !play->is_stopping && !play->membership.is_queued && play->travel.endings == 0;
            check(play->claim.is_counted ? may_count : !may_count || play->travel.frames > 0);
            counted += play->claim.is_counted;
        }
        check(counted == engine->plays.events[id].counted);
    }
}

static void check_mix_holds(const struct engine *engine)
{
    const struct mix_table *mixes = engine->world.mixes.table;
    uint32_t holds = 0;
    LIST_EACH(struct play, play, &engine->plays.all, among_all) {
        holds += play->holds_mix;
        check(!play->holds_mix || !play->clock.is_paused);
    }
    for (uint32_t id = 0; id < mixes->count; id++)
        holds -= mixes->all[id].holds;
    check(holds == 0);
}

static void check_groups(const struct engine *engine)
{
    const struct groups *groups = &engine->plays.groups;
    uint32_t playing = 0, queued = 0, gaps = 0;
    LIST_EACH(struct play, play, &engine->plays.all, among_all) {
        queued += play->membership.is_queued;
        playing += play->membership.group && !play->membership.is_queued;
        check(!play->membership.group || !play->is_stopping);
        check(!play->membership.is_queued || !(play->clock.has_started || play->holds_mix));
    }
    check(queued == groups->queued_count);
    LIST_EACH(struct group, group, &groups->all, among_all) {
        check(group->playing_count + group->queued_count + group->gap_count > 0);
        bool is_stalled =
            group->playing_count + group->gap_count == 0 && list_is_empty(&group->among_due);
        LIST_EACH(struct play, play, &group->queue, membership.among_members)
            check(!is_stalled || play->clock.is_paused);
        playing -= group->playing_count;
        queued -= group->queued_count;
        gaps += group->gap_count;
    }
    check(playing == 0 && queued == 0 && gaps == groups->gaps.count);
}

static void check_submixes(const struct engine *engine)
{
    const struct mixer *mixer = &engine->world.mixer;
    uint32_t voices = 0, owned = 0;
    LIST_EACH(struct play, play, &engine->plays.all, among_all) {
        LIST_EACH(struct submix, submix, &play->strip.submixes, of_owner)
            owned++;
    }
    LIST_EACH(struct voice, voice, &mixer->voices.all, link)
        voices += voice->submix != NULL;
    LIST_EACH(struct submix, submix, &mixer->submixes, link) {
        voices -= submix->voice_count;
        owned -= !submix->is_released;
    }
    check(voices == 0 && owned == 0);
}

void assert_engine_counts(const struct engine *engine)
{
    const struct settings *settings = &engine->world.model->settings;
    const struct voice_pool *pool = &engine->plays.voice_pool;
    uint32_t plays = 0, claimed = 0, real = 0, loops = 0, granted = 0, nodes = 0;
    LIST_EACH(struct play, play, &engine->plays.all, among_all) {
        uint32_t clips = 0, voices = 0;
        NODE_EACH(node, play->top) {
            nodes++;
            if (!node_is_sounding(node))
                continue;
            clips++;
            voices += node->player.voice != NULL;
            loops += node->def->passes != 1;
            check(!node->player.voice ||
                  !(play->clock.is_paused || play->settings.is_held_virtual));
        }
        check(clips == play->claim.clips && voices == play->real_voices);
        real += voices;
        plays++;
        claimed += play->membership.is_queued ? 0 : MAX(clips, 1);
        granted += play->rank.is_granted ? play->rank.wanted : 0;
        check(play->is_stopping == play->top->is_stopping);
    }
    check(plays == engine->plays.pool.used && nodes == engine->nodes.pool.used);
    check(claimed == pool->claimed && loops == pool->loops);
    check(claimed <= settings->real_voices + settings->virtual_voices);
    check(real == engine->world.mixer.voices.owned);
    check(granted == engine->plays.ranking.granted_voices && granted <= settings->real_voices);
    check_event_counts(engine);
    check_mix_holds(engine);
    check_groups(engine);
    check_submixes(engine);
}

void assert_no_plays_left(const struct engine *engine)
{
    const struct world *world = &engine->world;
    const struct plays *plays = &engine->plays;
    const struct emitters *emitters = &world->space.emitters;
    assert_engine_counts(engine);
    check(plays->pool.used == 0 && world->client_routings.used == 0);
    check(emitters->pool.used == 0 && emitters->position_sets.used == 0);
    check(world->variables.on_emitters.used == 0 && world->variables.on_plays.used == 0);
    check(plays->parameters.pool.used == 0);
    check(engine->nodes.timers.count == 0 && plays->queues.timers.count == 0);
    check(list_is_empty(&plays->queues.every_block));
    for (uint32_t i = 0; i < plays->pool.touched; i++)
        check(isnan(plays->queues.turns[i]));
    check(plays->voice_pool.victims.count == 0 && plays->voice_pool.unstealable == 0);
    check(plays->ranking.count == 0 && plays->ranking.denied_plays == 0);
    check(world->reports.reserved == 0);
    for (uint32_t id = 0; id < world->model->names[NAMES_VARIABLE].count; id++)
        check(world->variables.globals[id].readers == 0);
}

bool engine_has_anything_playing(const struct engine *engine)
{
    return !list_is_empty(&engine->versions.old) || engine->plays.version->users > 0;
}

#include "support/engine_checks.h"

#include "engine/modulation/mixes.h"
#include "engine/state.h"
#include "support/test.h"

#define check(claim)                                                        \
    do {                                                                    \
        if (!(claim))                                                       \
            fail_msg("frame %lld: not %s", (long long)engine->now, #claim); \
    } while (0)

static void audit_events(const struct engine *engine)
{
    for (uint32_t id = 0; id < engine->model->names[NAMES_EVENT].count; id++) {
        uint32_t counted = 0;
        LIST_EACH(struct play, play, &engine->plays.events[id].plays, of_event)
            counted += !play_is_stopping(play);
        check(counted == engine->plays.events[id].counted);
    }
}

static void audit_holds(const struct engine *engine)
{
    uint32_t holds = 0, through_submixes = 0;
    LIST_EACH(struct play, play, &engine->plays.all, all) {
        holds += play->holds_mix;
        check(!play->holds_mix || !play->paused);
        check(!play->submix || play->submix->play == play);
    }
    for (uint32_t id = 0; id < engine->model->names[NAMES_MIX].count; id++)
        holds -= engine->modulation.mixes[id].holds;
    check(holds == 0);

    LIST_EACH(struct voice, voice, &engine->mixer.voices, link)
        through_submixes += voice->submix != NULL;
    LIST_EACH(struct submix, submix, &engine->submixes, link)
        through_submixes -= submix->voices;
    check(through_submixes == 0);
}

void assert_engine_counts(const struct engine *engine)
{
    const struct settings *settings = &engine->model->settings;
    uint32_t plays = 0, claimed = 0, real = 0, loops = 0, granted = 0, nodes = 0;
    LIST_EACH(struct play, play, &engine->plays.all, all) {
        uint32_t clips = 0;
        NODE_EACH(node, play->top) {
            nodes++;
            if (!node_is_sounding_clip(node))
                continue;
            clips++;
            real += node->clip.voice != NULL;
            loops += node->def->passes != 1;
            check(!node->clip.voice || !(play->paused || play->held));
        }
        plays++;
        claimed += MAX(clips, 1);
        granted += play->granted ? play->wanted : 0;
    }
    check(plays == engine->plays.pool.used && nodes == engine->nodes.pool.used);
    check(claimed == engine->plays.claimed && loops == engine->plays.loops);
    check(claimed <= settings->real_voices + settings->virtual_voices);
    check(real == engine->mixer.real && granted == engine->ranking.granted);
    check(granted <= settings->real_voices);
    audit_events(engine);
    audit_holds(engine);
}

void assert_no_plays_left(const struct engine *engine)
{
    const struct variables *variables = &engine->variables;
    assert_engine_counts(engine);
    check(engine->plays.pool.used == 0 && engine->reroutings.used == 0);
    check(engine->emitters.pool.used == 0 && engine->emitters.position_sets.used == 0);
    check(variables->on_emitters.used == 0 && variables->on_plays.used == 0);
    check(variables->heard_pool.used == 0);
    check(engine->nodes.timers.count == 0 && engine->admission.victims.count == 0);
    check(engine->admission.unstealable == 0);
    check(engine->refresh.appointments.count == 0 && engine->refresh.play_count == 0);
    check(engine->ranking.count == 0 && engine->ranking.denied == 0);
    check(engine->reports.promised == 0);
}

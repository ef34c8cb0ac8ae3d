/* Tests a small pool with random messages. The counts must add up after every block, each play must
 * end once, and all that was taken must come back. FOLEYD_SEEDS=N tries N seeds. */
#include <stdlib.h>

#include "engine/modules.h"
#include "support/engine_checks.h"
#include "support/harness.h"

enum { USUAL_SEEDS = 24, ROUNDS = 120, MOST_PLAYS = 8192, REAL = 4, POOL = 12 };

static const char project[] =
    "parameters:\n"
    "  p: {seek: 8}\n"
    "  far: {type: distance}\n"
    "selectors: {s: {labels: [a, b, c], label: a}}\n"
    "buses: {sfx: {voices: 3, modulate: {volume: duck}}, inner: {parent: sfx, voices: 1}}\n"
    "modulation:\n"
    "  controls: {duck: {kind: volume}}\n"
    "  patches: {kept: {kind: volume, inputs: {control: duck, hold: true}}}\n"
    "  generators: {wave: {type: lfo, frequency: 9}}\n"
    "  mixes: {m0: {stages: {duck: -6}, group: g}, m1: {stages: {duck: -96}, group: g}}\n"
    "sounds: {hum: {clip: tone500_30ms.wav, loop: true}, tick: tone900_20ms_44100hz_2ch.wav}\n"
    "events:\n"
    "  e0: {sound: tick, pitch: [-12, 12], delay: [0, 0.05], probability: 0.8}\n"
    "  e1: {sound: hum, bus: inner, envelope: {attack: 0.02, release: 0.08}}\n"
    "  e2: {random: [{sound: tick}, dc_5ms.wav], loop: true, cooldown: 0.03, priority: low}\n"
    "  e3: {sequence: [{sound: tick, delay_after: 0.02}, dc_5ms.wav], loop: 5, bus: sfx}\n"
    "  e4: {layers: [{sound: hum}, {sound: hum, delay: 0.03}, {sound: tick}], stealable: false}\n"
    "  e5: {selector: s, on_change: crossfade, switch: {a: {sound: hum}, b: {event: e3}}}\n"
    "  e6: {selector: s, on_change: transition, change_at: beat, tempo: 600, fade: 0,\n"
    "       switch: {a: {sound: hum}, b: {sound: hum}, c: {sound: tick}}, quantize: beat}\n"
    "  e7: {parameter: p, loop: true, limit: {plays: 2, steal: quietest}, blend: [\n"
    "       {clip: dc_5ms.wav, region: [0, 0.6]}, {clip: tone500_30ms.wav, region: [0.4, 1]}]}\n"
    "  e8: {timeline: [{clip: ramp_100ms.wav}, {sound: hum, at: 0.02, length: 0.05}],\n"
    "       sustain: [0.04], loops: [{from: 0, to: 0.08, when: {s: a}}], markers: {m: 0.01},\n"
    "       jumps: [{from: 0.05, to: 0.1, target: m, when: {s: c}, fade: 0.02}]}\n"
    "  e9: {layers: [{sound: hum, while: {s: b}}, {sound: tick, when: {p: [0, 0.5]}}],\n"
    "       persistent: true, limit: {per_emitter: 1, steal: furthest}}\n"
    "  e10: {sound: hum, multi_position: decorrelated, attenuation: {max: 30},\n"
    "        curves: [{parameter: far, lowpass: [[0, 9000], [30, 300]]}]}\n"
    "  e11: {actions: [{post: e1}, {post: e4, delay: 0.02}, {pause: e5}, {stop: e5},\n"
    "                  {set: p, value: 1}, {select: s, label: b}]}\n"
    "  e12: {sound: tick, priority: critical, actions: [{resume: e2}, {post: e0}, {post: e0},\n"
    "        {stop: e12, fade: 0.1}, {pause: e2, everywhere: true, delay: 0.01}]}\n"
    "  e13: {clip: noise_200ms.wav, stream: true, loop: true, limit: {plays: 1, steal: none}}\n"
    "  e14: {sound: tick, effects: [{type: chorus, modulate: {wet: kept}}], mix: m0, loop: 3,\n"
    "        sends: {inner: -6}, envelope: {hold: 0.01, decay: 0.04, sustain: -30}}\n"
    "  e15: {sound: hum, effects: [{type: bitcrusher, rate: 100}], mix: m0, bus: sfx,\n"
    "        attenuation: {max: 30}, modulate: {volume: [kept, wave]}}\n"
    "  e16: {actions: [{activate: m1}, {deactivate: m1, delay: 0.03}, {start: wave}], mix: m1}\n";
enum { EVENTS = 17, MIXES = 2 };

static struct random generator;

static uint32_t below(uint32_t count)
{
    return random_below(&generator, count);
}

#define ONE_OF(...) \
    ((const char *[]){__VA_ARGS__})[below(COUNT_OF(((const char *[]){__VA_ARGS__})))]

static const char *any_place(void)
{
    int x = (int)below(41) - 20;
    return textf("%d 0 %s", x, ONE_OF("0", "1", "25", "500"));
}

static const char *any_post(void)
{
    const char *line = textf("/post e%u", below(EVENTS));
    if (below(4) == 0)
        line = textf("%s as n%u", line, below(3));
    if (below(2))
        line = textf("%s emitter m%u", line, below(3));
    return textf("%s %s", line,
                 ONE_OF("", "", "volume -20", "volume -96", "pitch 19", "delay 0.03", "time 0.07",
                        "position 3 0 3", "position 0 0 200", "selector/s c"));
}

/* Returns a pattern rather than a name, so that addressing an ended play is not an error. */
static const char *any_play(const struct engine *engine)
{
    if (below(4) == 0)
        return ONE_OF("*", "n[0]", "n[1]", "n[2]");
    return textf("{~%d}", (int)engine->plays.posted - (int)below(POOL));
}

static const char *any_message(const struct engine *engine)
{
    const char *play = any_play(engine), *place = any_place();
    const char *label = ONE_OF("selector/s a", "selector/s b", "selector/s c", "param/p 0",
                               "param/p 1 0.05", "clear/param/p", "clear/selector/s");
    const char *pause = ONE_OF("paused 1", "paused 0", "paused 0");
    uint32_t which = below(3);
    switch (below(14)) {
    case 0:
    case 1:
        return textf("/play/%s/%s", play,
                     ONE_OF("stop", "fade_out 0.2", "keyoff", "virtual 1", "virtual 0", "time 0.03",
                            "volume -40 0.1", "volume 6", "pitch -7", "why", pause, label));
    case 2:
    case 3:
        return textf("/emitter/m%u/%s", which,
                     ONE_OF("stop", "remove", "volume -30", "velocity 90 0 0", pause, label,
                            textf("position %s", place), textf("positions %s 1 1 1 2 0 9", place)));
    case 4:
        return textf("/bus/%s/%s", (const char *[]){"master", "sfx", "inner"}[which],
                     ONE_OF("stop", "mute 1", "mute 0", "solo 1", "solo 0", "paused 0", pause));
    case 5:
        return textf("/listener/%u/%s", which,
                     ONE_OF("remove", "weight 0", "weight 1", textf("position %s", place)));
    case 6:
        return textf("/%s", ONE_OF("voices", "plays", "stop/e4", "stop/e9", label, label));
    case 7:
        return textf("/play/%s/modulate/%s %s", play, which ? "volume" : "pitch",
                     ONE_OF("inherit", "disable", "union kept", "override wave duck"));
    case 8:
        return textf("/mix/m%u/%s", which % MIXES,
                     ONE_OF("solo", "deactivate", "deactivate", "reset", "stage/duck -3"));
    default:
        return any_post();
    }
}

static uint32_t seed;

#define check(claim)                                                                          \
    do {                                                                                      \
        if (!(claim))                                                                         \
            fail_msg("seed %u, frame %lld: not %s", seed, (long long)engine->world.clock.now, \
                     #claim);                                                                 \
    } while (0)

/* Checks assert_engine_counts(), and further counts that hold only while the project is
 * unchanged. */
static void check_counts(const struct engine *engine)
{
    uint32_t routings = 0;
    assert_engine_counts(engine);
    LIST_EACH(struct play, play, &engine->plays.all, among_all) {
        uint32_t voiced = 0;
        NODE_EACH(node, play->top)
            voiced += node_is_sounding(node) && (node->player.voice || node->player.is_starved);
        check(!play->rank.is_granted || voiced >= play->rank.wanted || play->is_stopping);
        check(engine->plays.events[play->event->id].counted <= play->event->limit.plays);
        routings += play->settings.routing != NULL;
    }
    check(routings == engine->world.client_routings.used);
}

static void check_all_is_back(const struct engine *engine)
{
    assert_no_plays_left(engine);
    check(engine->world.mixer.voices.pool.used == 0 &&
          engine->world.mixer.voices.lane_pool.used == 0);
    check(list_is_empty(&engine->world.mixer.submixes) && !engine_has_anything_playing(engine));
}

/* Checks that each unnamed play is dropped or ends exactly once, and has no notice after that. */
static void check_notices(const struct engine *engine, const struct run_result *result)
{
    enum { UNSEEN, STARTED, OVER } states[MOST_PLAYS] = {0};
    uint64_t stolen = 0;
    for (size_t i = 0; i < result->sent_count; i++) {
        const struct sent_message *sent = &result->sent[i];
        bool ends = strcmp(sent->address, "/on/ended") == 0;
        stolen += ends && strstr(sent->words, " stolen");
        if (strncmp(sent->address, "/on/", 4) != 0 || sent->words[0] != '~')
            continue;
        unsigned long number = strtoul(sent->words + 1, NULL, 10);
        check(number < MOST_PLAYS && states[number] != OVER);
        bool dropped = strcmp(sent->address, "/on/dropped") == 0;
        bool starts = strcmp(sent->address, "/on/started") == 0;
        check(ends || states[number] == (starts || dropped ? UNSEEN : STARTED));
        states[number] = ends || dropped ? OVER : STARTED;
    }
    for (size_t number = 0; number < MOST_PLAYS; number++)
        check(states[number] != STARTED);
    check(count_of(result, "/on/ended") + count_of(result, "/on/dropped") == engine->plays.posted);
    check(count_of(result, "/on/dropped") == engine->plays.voice_pool.dropped);
    check(stolen == engine->plays.voice_pool.stolen);
}

static void send_random_messages(struct harness *harness)
{
    double block = (double)harness->options.block / harness->options.rate;
    for (int round = 0; round < ROUNDS; round++) {
        double now = (double)harness->frame / harness->options.rate;
        for (uint32_t count = below(8) ? below(4) : below(30); count > 0; count--) {
            double at = below(2) ? now : now + random_unit(&generator) * block;
            harness_send_at(harness, 0, harness_tag(harness, at),
                            any_message(harness->core.engine));
        }
        harness_run_to(harness, now + block);
        check_counts(harness->core.engine);
    }
}

static void try_seed(void)
{
    generator.state = seed;
    const char *rule = ONE_OF("quietest", "oldest", "furthest", "lowest_priority");
    struct harness *harness =
        harness_open(textf("settings: {voices: {real: %d, virtual: %d, steal: %s}}\n%s", REAL,
                           POOL - REAL, rule, project),
                     .seed = seed, .block = 64u << below(4));
    const struct engine *engine = harness->core.engine;
    harness_send(harness, 0, "/subscribe /on/*");
    send_random_messages(harness);

    harness_settle(harness);
    harness_send_at(harness, 0, 1, "/stop\n/emitter/*/remove");
    double end = (double)harness->frame / harness->options.rate + 0.3;
    harness_run_to(harness, end);
    check_all_is_back(engine);
    check_notices(engine, harness->result);
    check(isfinite(peak(harness->result, 0, end - 0.01)));
    check(peak(harness->result, end - 0.05, end - 0.01) == 0);
    assert_string_equal(error_codes(harness->result), "");
}

TEST(whatever_is_sent_the_counts_add_up_and_all_comes_back)
{
    const char *asked = getenv("FOLEYD_SEEDS");
    unsigned long seeds = asked ? strtoul(asked, NULL, 10) : USUAL_SEEDS;
    for (seed = 1; seed <= seeds; seed++)
        try_seed();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_is_sent_the_counts_add_up_and_all_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

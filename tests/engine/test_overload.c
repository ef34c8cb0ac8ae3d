/* Tests that a live block does a bounded share of a packet's work, and that the rest follows in
 * order. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/modules.h"
#include "osc/packet.h"
#include "support/captures.h"
#include "support/engine_checks.h"

enum { PLAYS = 1000, COPIES = 1000, MOST_COST_OF_A_BLOCK = 80000 };

static const char project[] =
    "settings: {voices: {real: 4, virtual: 1100}}\n"
    "events:\n"
    "  hum: {clip: dc.wav, loop: true, limit: {plays: 1000, steal: quietest}}\n"
    "  near: {clip: dc.wav, loop: true, limit: {per_emitter: 1000}}\n"
    "  slow: {clip: dc.wav, loop: true, envelope: {release: 100}}\n"
    "  hush: {actions: {resume: slow}}\n"
    "  long: {sequence: [dc_10ms.wav, dc_10ms.wav], loop: 1000}\n";

/* A run with a pace is live. */
#define LIVE .rate = 8000, .block = 32, .pace = 1

static struct harness *harness_full_of(const char *event)
{
    struct harness *harness = harness_open(project, LIVE);
    for (int i = 0; i < PLAYS; i++)
        harness_send(harness, 0, textf("/post/%s", event));
    harness_run_to(harness, 0.2);
    return harness;
}

static void send_copies(struct harness *harness, const char *first, const char *second, int copies)
{
    static struct packet packet;
    packet.size = 0;
    packet_begin_bundle(&packet, OSC_NOW);
    packet_add(&packet, "/sync first");
    for (int i = 0; i < copies; i++)
        packet_add(&packet, i % 2 ? second : first);
    packet_add(&packet, "/sync last");
    packet_end_bundle(&packet);
    harness_send_bytes(harness, 0, packet.bytes, packet.size);
    harness_send(harness, 1, "/sync next");
}

static void assert_spread_over_blocks(struct harness *harness)
{
    const struct engine *engine = harness->core.engine;
    uint64_t deferred = engine->world.budget.deferred_blocks;
    int blocks = 0;
    for (; count_of(harness->result, "/synced") < 3; blocks++) {
        harness_run_to(harness, (double)(harness->frame + 1) / harness->options.rate);
        assert_below(budget_cost(&engine->world.budget), MOST_COST_OF_A_BLOCK);
        assert_below(blocks, 1000);
        assert_engine_counts(engine);
    }
    assert_true(blocks > 1 && engine->world.budget.deferred_blocks > deferred);
    assert_string_equal(sent_text_to(harness->result, 0, "/synced"), "first | last");
    assert_string_equal(harness->result->sent[harness->result->sent_count - 1].words, "next");
    assert_string_equal(error_codes(harness->result), "");
}

TEST(commands_that_each_pass_every_play_are_spread_over_blocks)
{
    static const struct {
        const char *event, *first, *second;
        int copies;
    } bursts[] = {
        {"hum", "/post/hum", "/post hum volume -3", COPIES},
        {"near", "/post/near", "/post/near", COPIES},
        {"slow", "/stop", "/stop/slow", 100},
        {"slow", "/bus/master/paused 1", "/bus/master/paused 0", 100},
        {"slow", "/post/hush", "/post/hush", 100},
        {"long", "/play/*/time 0.5", NULL, 1},
    };
    for (size_t i = 0; i < COUNT_OF(bursts); i++) {
        struct harness *harness = harness_full_of(bursts[i].event);
        send_copies(harness, bursts[i].first, bursts[i].second, bursts[i].copies);
        assert_spread_over_blocks(harness);
    }
}

TEST(no_post_of_such_a_bundle_is_lost_or_parted_from_its_keys)
{
    struct harness *harness = harness_full_of("hum");
    harness_send(harness, 2, "/subscribe /on/ended");
    send_copies(harness, "/post hum as a pitch 1", "/post hum volume 6 pitch 2", COPIES);
    harness_run_to(harness, 1);
    assert_string_equal(harness_ask(harness, 0, "/stat/{plays,dropped}"),
                        "/stat/plays 1000 | /stat/dropped 0");
    assert_int_equal(count_of(harness->result, "/on/ended"),
                     harness->core.engine->plays.posted - PLAYS);
    harness_ask(harness, 3, "/play/~*/pitch");
    int raised = 0;
    for (size_t i = 0; i < harness->result->sent_count; i++)
        raised += harness->result->sent[i].client == 3 && harness->result->sent[i].numbers[0] == 2;
    assert_int_equal(raised, COPIES / 2);
}

static const char crowd_project[] = "settings: {voices: {real: 1024, virtual: 4096}}\n"
                                    "events:\n"
                                    "  hum: {clip: dc.wav, loop: true, volume: -60}\n"
                                    "  pair: {layers: [dc.wav, dc.wav], loop: true, volume: -60}\n";

static void post_in_one_bundle(struct harness *harness, const char *event, int count)
{
    static struct packet packet;
    packet.size = 0;
    packet_begin_bundle(&packet, OSC_NOW);
    for (int i = 0; i < count; i++)
        packet_add(&packet, textf("/post/%s", event));
    packet_end_bundle(&packet);
    harness_send_bytes(harness, 0, packet.bytes, packet.size);
}

/* Returns on how many different frames the plays from that serial on have started. */
static int count_starting_frames(const struct harness *harness, uint64_t first, uint64_t last)
{
    int frames = 0;
    int64_t latest = -1;
    LIST_EACH(struct play, play, &harness->core.engine->plays.all, among_all) {
        if (play->serial < first || play->serial > last)
            continue;
        assert_true(play->clock.started_at >= latest);
        frames += play->clock.started_at > latest;
        latest = play->clock.started_at;
    }
    return frames;
}

TEST(the_posts_of_a_modest_bundle_start_on_one_frame_whatever_came_before)
{
    struct harness *harness = harness_open(crowd_project, LIVE);
    for (int i = 0; i < 4; i++)
        post_in_one_bundle(harness, "hum", 128);
    harness_run_to(harness, 0.2);
    for (int i = 0; i < 4; i++)
        assert_int_equal(count_starting_frames(harness, 128 * i + 1, 128 * i + 128), 1);
    assert_true(count_starting_frames(harness, 1, 4 * 128) > 1);
}

TEST(the_largest_bundles_that_the_manual_promises_act_whole)
{
    static const struct {
        const char *before, *pattern;
        int plays;
    } bundles[] = {{"/sync", "/play/*/time 0.5", 400},
                   {"/play/*/paused 1", "/play/*/paused 0", 1000},
                   {"/sync", "/play/*/paused 1", 1000},
                   {"/sync", "/play/*/stop", 1000},
                   {"/sync", "/play/*/volume -3", 3000}};
    for (size_t i = 0; i < COUNT_OF(bundles); i++) {
        struct harness *harness = harness_open(crowd_project, LIVE);
        post_in_one_bundle(harness, "hum", bundles[i].plays);
        harness_run_to(harness, 0.3);
        harness_send(harness, 0, bundles[i].before);
        harness_run_to(harness, 0.35);
        uint64_t deferred = harness->core.engine->world.budget.deferred_blocks;
        harness_send(harness, 0, bundles[i].pattern);
        harness_run_to(harness, 0.4);
        assert_int_equal(harness->core.engine->world.budget.deferred_blocks, deferred);
    }
}

TEST(a_crowd_past_or_present_delays_no_other_play)
{
    static const char text[] = "events: {hum: {clip: dc.wav, loop: true}, tick: dc_10ms.wav}";
    static const char *const crowds[] = {"/sync", "/emitter/far/post/tick",
                                         "/emitter/far/post/hum"};
    double onsets[COUNT_OF(crowds)], times[COUNT_OF(crowds)];
    for (size_t i = 0; i < COUNT_OF(crowds); i++) {
        struct harness *harness = harness_open(text, .rate = 8000, .block = 32);
        harness_send(harness, 0, "/emitter/far/position 9000 0 0");
        for (int play = 0; play < 3000; play++)
            harness_send(harness, 0, crowds[i]);
        harness_run_to(harness, 0.05);
        harness_send(harness, 0, "/post hum as p position 0 0 500");
        harness_run_to(harness, 0.2);
        harness_send_at(harness, 0, OSC_NOW, "/emitter/far/position 9001 0 0\n/play/p/pitch 12");
        harness_run_to(harness, 0.3);
        harness_send(harness, 0, "/listener/0/position 0 0 499");
        harness_run_to(harness, 0.4);
        size_t onset = 0;
        while (sample_at(harness->result, LEFT, onset) == 0)
            onset++;
        onsets[i] = (double)onset;
        times[i] = strtod(strchr(harness_ask(harness, 0, "/play/p/time"), ' '), NULL);
        assert_near(onsets[i], onsets[0], 0);
        assert_near(times[i], times[0], 0);
    }
}

TEST(a_larger_burst_is_spread_when_live_but_not_in_a_render)
{
    for (size_t pace = 0; pace < 2; pace++) {
        struct harness *harness =
            harness_open(crowd_project, .rate = 8000, .block = 32, .pace = pace);
        post_in_one_bundle(harness, "hum", 1000);
        harness_run_to(harness, 0.1);
        assert_string_equal(harness_ask(harness, 0, "/stat/real"), "/stat/real 1000");
        assert_in_range(count_starting_frames(harness, 1, 1000), pace ? 10 : 1, pace ? 20 : 1);
    }
}

TEST(a_capture_of_a_burst_that_was_spread_renders_the_same)
{
    struct harness *harness = harness_open(crowd_project, LIVE, .seed = 7);
    captures_begin(harness);
    post_in_one_bundle(harness, "pair", 1000);
    harness_send_at(harness, 0, OSC_NOW, "/play/*/volume -3\n/play/*/time 0.5\n/play/*/pitch 1");
    harness_run_to(harness, 0.3);
    assert_true(harness->core.engine->world.budget.deferred_blocks > 10);
    assert_same_sound(harness->result, captures_render(harness, crowd_project));
}

static struct harness *harness_with_pairs(int count)
{
    struct harness *harness = harness_open(crowd_project, LIVE);
    for (int i = 0; i < count; i++)
        harness_send(harness, 0, textf("/play/p%d/post/pair", i));
    harness_run_to(harness, 0.3);
    return harness;
}

TEST(a_long_list_comes_whole_and_before_its_clients_next_message_acts)
{
    enum { PAIRS = 1500 };
    struct harness *harness = harness_with_pairs(PAIRS);
    harness_send_at(harness, 0, OSC_NOW, "/voices\n/plays\n/stop\n/sync after");
    harness_send(harness, 1, "/sync other");
    while (count_of(harness->result, "/synced") < 2) {
        harness_run_to(harness, (double)(harness->frame + 1) / harness->options.rate);
        assert_true(harness->core.engine->world.budget.walk_cost < 1100 * VISIT_COST ||
                    count_of(harness->result, "/done") == 2);
    }
    int voices = 0, plays = 0;
    for (size_t i = 0; i < harness->result->sent_count; i++) {
        const struct sent_message *sent = &harness->result->sent[i];
        if (strcmp(sent->address, "/voice") == 0)
            assert_non_null(strstr(sent->words, textf(" play p%d ", voices++ / 2)));
        else if (strcmp(sent->address, "/playing") == 0)
            assert_non_null(strstr(sent->words, textf("play p%d ", plays++)));
        else if (strcmp(sent->address, "/synced") == 0)
            assert_int_equal(plays, sent->client == 0 ? PAIRS : 0);
    }
    assert_int_equal(voices, 2 * PAIRS);
    assert_string_equal(sent_text_to(harness->result, 0, "/done"), "/voices 3000 | /plays 1500");
}

TEST(a_long_list_goes_on_when_the_play_that_was_next_has_ended)
{
    struct harness *harness = harness_with_pairs(1100);
    harness_send(harness, 0, "/plays");
    harness_send(harness, 1, "/play/p1024/stop");
    harness_send(harness, 1, "/play/late/post/pair");
    harness_run_to(harness, 0.4);
    assert_string_equal(sent_text_to(harness->result, 0, "/done"), "/plays 1099");
}

TEST(a_seek_through_very_many_clips_takes_several_blocks_and_lands_exactly)
{
    enum { CLIPS = 20000, RATE = 48000 };
    static char text[16 * CLIPS];
    char *end = text + sprintf(text, "events: {a: {sequence: [");
    for (int i = 0; i < CLIPS; i++)
        end += sprintf(end, "dc_10ms.wav, ");
    sprintf(end, "]}}");
    struct harness *harness = harness_open(text, .rate = RATE);
    harness_send(harness, 0, "/post a time 199.5");
    while (harness->frame < 0.6 * RATE) {
        harness_run_to(harness, (double)(harness->frame + 1) / RATE);
        assert_below(harness->core.engine->world.budget.work, 1100);
    }
    assert_near(gain_at(harness->result, 0.4), 1, 1e-3);
    assert_below(steepest_step(harness->result, 0, 0.4), 0.002);
    assert_true(sample_at(harness->result, LEFT, RATE / 2 - 1) > 0);
    assert_true(sample_at(harness->result, LEFT, RATE / 2) == 0);
}

/* This test relies on the sanitizers to check that each listing is freed exactly once. */
TEST(a_core_can_be_closed_between_the_parts_of_a_bundle)
{
    struct harness *harness = harness_full_of("hum");
    send_copies(harness, "/plays", "/plays", 40);
    harness_run_to(harness, (double)(harness->frame + 1) / harness->options.rate);
    assert_in_range(count_of(harness->result, "/done"), 1, 39);
    harness_open(project, .block = 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_that_each_pass_every_play_are_spread_over_blocks),
        cmocka_unit_test(no_post_of_such_a_bundle_is_lost_or_parted_from_its_keys),
        cmocka_unit_test(the_posts_of_a_modest_bundle_start_on_one_frame_whatever_came_before),
        cmocka_unit_test(the_largest_bundles_that_the_manual_promises_act_whole),
        cmocka_unit_test(a_crowd_past_or_present_delays_no_other_play),
        cmocka_unit_test(a_larger_burst_is_spread_when_live_but_not_in_a_render),
        cmocka_unit_test(a_capture_of_a_burst_that_was_spread_renders_the_same),
        cmocka_unit_test(a_long_list_comes_whole_and_before_its_clients_next_message_acts),
        cmocka_unit_test(a_long_list_goes_on_when_the_play_that_was_next_has_ended),
        cmocka_unit_test(a_seek_through_very_many_clips_takes_several_blocks_and_lands_exactly),
        cmocka_unit_test(a_core_can_be_closed_between_the_parts_of_a_bundle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

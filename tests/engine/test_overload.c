/* Tests that a block does a bounded share of a packet's work, and that the rest follows in
 * order. */
#include "engine/modules.h"
#include "osc/packet.h"
#include "support/engine_checks.h"
#include "support/harness.h"

enum { PLAYS = 1000, COPIES = 1000 };

static const char project[] =
    "settings: {voices: {real: 4, virtual: 1100}}\n"
    "events:\n"
    "  hum: {clip: dc.wav, loop: true, limit: {plays: 1000, steal: quietest}}\n"
    "  near: {clip: dc.wav, loop: true, limit: {per_emitter: 1000}}\n"
    "  slow: {clip: dc.wav, loop: true, envelope: {release: 100}}\n"
    "  hush: {actions: {resume: slow}}\n"
    "  long: {sequence: [dc_10ms.wav, dc_10ms.wav], loop: 1000}\n";

static struct harness *harness_full_of(const char *event)
{
    struct harness *harness = harness_open(project, .rate = 8000, .block = 64);
    for (int i = 0; i < PLAYS; i++)
        harness_send(harness, 0, textf("/post/%s", event));
    harness_run_to(harness, 0.02);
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
    int blocks = 0;
    for (; count_of(harness->result, "/synced") < 3; blocks++) {
        harness_run_to(harness, (double)(harness->frame + 1) / harness->options.rate);
        assert_below(engine->world.budget.walk_cost, 1.2 * WALK_BUDGET);
        assert_below(engine->world.budget.work, 6 * WORK_BUDGET);
        assert_below(blocks, 100);
        assert_engine_counts(engine);
    }
    assert_true(blocks > 1 && engine->world.budget.deferred_blocks > 0);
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
        {"long", "/play/*/time 3", NULL, 1},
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
    harness_run_to(harness, 0.5);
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
        cmocka_unit_test(a_core_can_be_closed_between_the_parts_of_a_bundle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

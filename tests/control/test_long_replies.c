/* Listings, first values and refreshes that are longer than a slice, and suggestions among many
 * names. */
#include <stdlib.h>

#include "control/dispatch/dispatcher.h"
#include "osc/packet.h"
#include "support/examples.h"
#include "support/harness.h"

enum { PACE = 200, MAX_BACKLOG = 1100, OTHER = 2 };

static struct harness *open_with_names(int parameters, int emitters)
{
    static struct text_buffer project;
    project.length = 0;
    buffer_printf(&project,
                  "events: {hum: {clip: dc.wav, loop: true, parameters: p1}}\nparameters:\n");
    for (int i = 0; i < parameters; i++)
        buffer_printf(&project, "  p%d: {}\n", i);
    struct harness *harness = harness_open(project.text, .rate = 8000, .block = 16, .pace = PACE);
    for (int i = 0; i < emitters; i++)
        harness_send(harness, OTHER, textf("/emitter/e%d/volume -1", i));
    harness_settle(harness);
    return harness;
}

static void run_until_synced(struct harness *harness)
{
    harness_send(harness, PACED_CLIENT, "/sync");
    const struct run_result *result = harness->result;
    size_t seen = result->sent_count;
    for (int turn = 0; turn < 10000; turn++) {
        harness_settle(harness);
        for (; seen < result->sent_count; seen++) {
            if (strcmp(result->sent[seen].address, "/synced") == 0 &&
                result->sent[seen].client == PACED_CLIENT)
                return;
        }
    }
    fail_msg("/sync was not answered");
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Counts the messages whose addresses begin with `start`, and fails if any came twice. */
static size_t count_different(const struct run_result *result, const char *start, bool by_words)
{
    const char **texts = calloc(result->sent_count + 1, sizeof *texts);
    size_t count = 0;
    for (const struct sent_message *sent = result->sent; sent < result->sent + result->sent_count;
         sent++) {
        if (strncmp(sent->address, start, strlen(start)) == 0)
            texts[count++] = by_words ? sent->words : sent->address;
    }
    qsort(texts, count, sizeof *texts, compare_texts);
    for (size_t i = 1; i < count; i++)
        assert_string_not_equal(texts[i - 1], texts[i]);
    free(texts);
    return count;
}

TEST(a_long_listing_keeps_to_its_client_s_pace_while_others_are_answered)
{
    struct harness *harness = open_with_names(100, 700);
    harness_send(harness, PACED_CLIENT, "/list /emitter/*/param/*");
    harness_settle(harness);
    assert_contains(harness_ask(harness, OTHER, "/sync"), "/synced");
    assert_in_range(count_of(harness->result, "/address"), 1, 3000);
    run_until_synced(harness);
    assert_sent(harness->result, "/done", "/list 70000");
    assert_int_equal(count_different(harness->result, "/address", true), 70000);
    assert_below(harness->most_backlog, MAX_BACKLOG);
}

TEST(a_listing_in_slices_is_the_same_as_one_made_whole)
{
    static const char *const patterns[] = {"//*", "//p1*", "//volume", "/emitter/e7//*", "//*zz"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        const struct run_result *results[2];
        for (size_t pace = 0; pace < 2; pace++) {
            struct harness *harness =
                harness_open(example_project, .rate = 8000, .block = 16, .pace = pace * PACE);
            harness_send_at(harness, OTHER, OSC_NOW, example_scene);
            for (int emitter = 0; emitter < 300; emitter++)
                harness_send(harness, OTHER, textf("/emitter/e%d/volume -1", emitter));
            harness_send(harness, PACED_CLIENT, textf("/list %s", patterns[i]));
            run_until_synced(harness);
            results[pace] = harness->result;
        }
        assert_int_equal(results[0]->sent_count, results[1]->sent_count);
        for (size_t at = 0; at < results[0]->sent_count; at++)
            assert_string_equal(results[0]->sent[at].words, results[1]->sent[at].words);
    }
}

TEST(names_may_come_and_go_during_a_listing)
{
    struct harness *harness = open_with_names(100, 200);
    harness_send(harness, PACED_CLIENT, "/list /emitter/*/param/*");
    for (int i = 0; i < 100; i++) {
        harness_send(harness, OTHER, textf("/emitter/e%d/remove", 2 * i));
        harness_send(harness, OTHER, textf("/emitter/new%d/volume 0", i));
        harness_send(harness, OTHER,
                     i % 10 ? "/ping" : textf("/define \"events: {x%d: dc.wav}\"", i));
        harness_run_to(harness, (double)(harness->frame + 16) / 8000);
    }
    run_until_synced(harness);
    count_different(harness->result, "/address", true);
    size_t of_those_that_stayed = 0;
    for (size_t i = 0; i < harness->result->sent_count; i++) {
        const char *number = text_after(harness->result->sent[i].words, "/emitter/e");
        of_those_that_stayed += number && strtol(number, NULL, 10) % 2;
    }
    assert_int_equal(of_those_that_stayed, 100 * 100);
}

TEST(many_first_values_come_before_synced_and_a_refresh_comes_whole)
{
    struct harness *harness = open_with_names(100, 700);
    harness_send(harness, PACED_CLIENT, "/subscribe /emitter/*/param/*");
    run_until_synced(harness);
    assert_int_equal(count_different(harness->result, "/emitter/", false), 70000);
    harness_send(harness, PACED_CLIENT, "/refresh");
    harness_run_to(harness, (double)harness->frame / 8000 + 1);
    assert_int_equal(count_of(harness->result, "/emitter/*"), 2 * 70000);
    assert_sent(harness->result, "/error", "");
    assert_below(harness->most_backlog, MAX_BACKLOG);
}

TEST(a_surface_follows_300_parameters_among_1000_plays)
{
    struct harness *harness = open_with_names(300, 0);
    for (int i = 0; i < 1000; i++)
        harness_send(harness, OTHER, "/post/hum");
    harness_send(harness, PACED_CLIENT, "/subscribe /fader//*");
    run_until_synced(harness);
    assert_int_equal(count_of(harness->result, "/fader/param/*"), 300);
    assert_int_equal(count_of(harness->result, "/fader/play/~1000/param/*"), 1);
    harness_send(harness, OTHER, "/param/p299 0.25");
    harness_run_to(harness, (double)harness->frame / 8000 + 0.1);
    assert_sent(harness->result, "/fader/param/p299", "0 | 0.25");
}

TEST(a_long_list_of_plays_names_them_all_though_they_have_ended)
{
    struct harness *harness = open_with_names(2, 0);
    for (int i = 0; i < 4000; i++)
        harness_send(harness, OTHER, textf("/post hum as p%d emitter e%d", i, i));
    harness_send(harness, PACED_CLIENT, "/plays");
    do
        harness_settle(harness);
    while (!command_queue_is_empty(control_dispatcher(harness->core.control)->queue));
    assert_sent(harness->result, "/done", "");
    harness_send(harness, OTHER, "/reset");
    run_until_synced(harness);
    assert_sent(harness->result, "/done", "/plays 4000");
    assert_contains(nth_message(harness->result, "/playing", 3999)->words,
                    "p3999 event hum emitter e3999");
    assert_below(harness->most_backlog, MAX_BACKLOG);
    harness_run_to(harness, (double)harness->frame / 8000 + 0.1);
    assert_true(control_is_idle(harness->core.control));
}

TEST(every_error_that_is_sent_has_its_suggestion_and_a_reload_renews_them)
{
    struct harness *harness = open_with_names(5000, 0);
    for (int i = 0; i < 1000; i++)
        harness_send(harness, 1, textf("/param/q%d 1", 1000 + i));
    harness_settle(harness);
    assert_true(count_of(harness->result, "/error") >= 200);
    for (size_t i = 0; i < count_of(harness->result, "/error"); i++)
        assert_contains(nth_message(harness->result, "/error", i)->words,
                        textf("the nearest is \"p%zu\"", 1000 + i));

    assert_contains(harness_ask(harness, OTHER, "/post/hun"), "the nearest is \"hum\"");
    harness_ask(harness, OTHER, "/define \"events: {hum: null}\"");
    assert_null(strstr(harness_ask(harness, OTHER, "/post/hun"), "nearest"));
    assert_null(strstr(harness_ask(harness, OTHER, "/event"), "nearest"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_listing_keeps_to_its_client_s_pace_while_others_are_answered),
        cmocka_unit_test(a_listing_in_slices_is_the_same_as_one_made_whole),
        cmocka_unit_test(names_may_come_and_go_during_a_listing),
        cmocka_unit_test(many_first_values_come_before_synced_and_a_refresh_comes_whole),
        cmocka_unit_test(a_surface_follows_300_parameters_among_1000_plays),
        cmocka_unit_test(a_long_list_of_plays_names_them_all_though_they_have_ended),
        cmocka_unit_test(every_error_that_is_sent_has_its_suggestion_and_a_reload_renews_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

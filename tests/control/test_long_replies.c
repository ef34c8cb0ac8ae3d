/* Listings, first values and refreshes that are longer than a slice; and suggestions among many
 * names.
 */
#include <stdlib.h>

#include "osc/packet.h"
#include "support/desk.h"
#include "support/examples.h"

enum { PACE = 200, MOST_BACKLOG = 1100, OTHER = 2 };

static struct desk *open_desk(int parameters, int emitters)
{
    static struct draft project;
    project.length = 0;
    draft_add(&project, "events: {hum: {clip: dc.wav, loop: true, parameters: p1}}\nparameters:\n");
    for (int i = 0; i < parameters; i++)
        draft_add(&project, "  p%d: {}\n", i);
    struct desk *desk = desk_open(project.text, .rate = 8000, .block = 16, .pace = PACE);
    for (int i = 0; i < emitters; i++)
        desk_say(desk, OTHER, textf("/emitter/e%d/volume -1", i));
    desk_settle(desk);
    return desk;
}

static void run_until_synced(struct desk *desk)
{
    desk_say(desk, PACED, "/sync");
    const struct take *take = desk->take;
    size_t seen = take->remark_count;
    for (int turn = 0; turn < 10000; turn++) {
        desk_settle(desk);
        for (; seen < take->remark_count; seen++) {
            if (strcmp(take->remarks[seen].address, "/synced") == 0 &&
                take->remarks[seen].client == PACED)
                return;
        }
    }
    fail_msg("/sync was not answered");
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Of the messages whose address begins so: how many there are. The test fails if any came twice. */
static size_t count_different(const struct take *take, const char *start, bool by_words)
{
    const char **texts = calloc(take->remark_count + 1, sizeof *texts);
    size_t count = 0;
    for (const struct remark *remark = take->remarks; remark < take->remarks + take->remark_count;
         remark++) {
        if (strncmp(remark->address, start, strlen(start)) == 0)
            texts[count++] = by_words ? remark->words : remark->address;
    }
    qsort(texts, count, sizeof *texts, compare_texts);
    for (size_t i = 1; i < count; i++)
        assert_string_not_equal(texts[i - 1], texts[i]);
    free(texts);
    return count;
}

TEST(a_long_listing_keeps_to_its_client_s_pace_while_others_are_answered)
{
    struct desk *desk = open_desk(100, 700);
    desk_say(desk, PACED, "/list /emitter/*/param/*");
    desk_settle(desk);
    assert_contains(desk_ask(desk, OTHER, "/sync"), "/synced");
    assert_in_range(count_of(desk->take, "/address"), 1, 3000);
    run_until_synced(desk);
    assert_said(desk->take, "/done", "/list 70000");
    assert_int_equal(count_different(desk->take, "/address", true), 70000);
    assert_below(desk->most_backlog, MOST_BACKLOG);
}

TEST(a_listing_in_slices_is_the_same_as_one_made_whole)
{
    static const char *const patterns[] = {"//*", "//p1*", "//volume", "/emitter/e7//*", "//*zz"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        const struct take *takes[2];
        for (size_t pace = 0; pace < 2; pace++) {
            struct desk *desk =
                desk_open(example_project, .rate = 8000, .block = 16, .pace = pace * PACE);
            desk_say_at(desk, OTHER, OSC_NOW, example_scene);
            for (int emitter = 0; emitter < 300; emitter++)
                desk_say(desk, OTHER, textf("/emitter/e%d/volume -1", emitter));
            desk_say(desk, PACED, textf("/list %s", patterns[i]));
            run_until_synced(desk);
            takes[pace] = desk->take;
        }
        assert_int_equal(takes[0]->remark_count, takes[1]->remark_count);
        for (size_t at = 0; at < takes[0]->remark_count; at++)
            assert_string_equal(takes[0]->remarks[at].words, takes[1]->remarks[at].words);
    }
}

TEST(names_may_come_and_go_during_a_listing)
{
    struct desk *desk = open_desk(100, 200);
    desk_say(desk, PACED, "/list /emitter/*/param/*");
    for (int i = 0; i < 100; i++) {
        desk_say(desk, OTHER, textf("/emitter/e%d/remove", 2 * i));
        desk_say(desk, OTHER, textf("/emitter/new%d/volume 0", i));
        desk_say(desk, OTHER, i % 10 ? "/ping" : textf("/define \"events: {x%d: dc.wav}\"", i));
        desk_run_to(desk, (double)(desk->frame + 16) / 8000);
    }
    run_until_synced(desk);
    count_different(desk->take, "/address", true);
    size_t of_those_that_stayed = 0;
    for (size_t i = 0; i < desk->take->remark_count; i++) {
        const char *number = text_after(desk->take->remarks[i].words, "/emitter/e");
        of_those_that_stayed += number && strtol(number, NULL, 10) % 2;
    }
    assert_int_equal(of_those_that_stayed, 100 * 100);
}

TEST(many_first_values_come_before_synced_and_a_refresh_comes_whole)
{
    struct desk *desk = open_desk(100, 700);
    desk_say(desk, PACED, "/subscribe /emitter/*/param/*");
    run_until_synced(desk);
    assert_int_equal(count_different(desk->take, "/emitter/", false), 70000);
    desk_say(desk, PACED, "/refresh");
    desk_run_to(desk, (double)desk->frame / 8000 + 1);
    assert_int_equal(count_of(desk->take, "/emitter/*"), 2 * 70000);
    assert_said(desk->take, "/error", "");
    assert_below(desk->most_backlog, MOST_BACKLOG);
}

TEST(a_surface_follows_300_parameters_among_1000_plays)
{
    struct desk *desk = open_desk(300, 0);
    for (int i = 0; i < 1000; i++)
        desk_say(desk, OTHER, "/post/hum");
    desk_say(desk, PACED, "/subscribe /fader//*");
    run_until_synced(desk);
    assert_int_equal(count_of(desk->take, "/fader/param/*"), 300);
    assert_int_equal(count_of(desk->take, "/fader/play/~1000/param/*"), 1);
    desk_say(desk, OTHER, "/param/p299 0.25");
    desk_run_to(desk, (double)desk->frame / 8000 + 0.1);
    assert_said(desk->take, "/fader/param/p299", "0 | 0.25");
}

TEST(a_long_list_of_plays_names_them_all_though_they_have_ended)
{
    struct desk *desk = open_desk(2, 0);
    for (int i = 0; i < 4000; i++)
        desk_say(desk, OTHER, textf("/post hum as p%d emitter e%d", i, i));
    desk_say(desk, PACED, "/plays");
    desk_say(desk, OTHER, "/reset");
    run_until_synced(desk);
    assert_said(desk->take, "/done", "/plays 4000");
    assert_contains(remark_of(desk->take, "/playing", 3999)->words,
                    "p3999 event hum emitter e3999");
    assert_below(desk->most_backlog, MOST_BACKLOG);
    desk_run_to(desk, (double)desk->frame / 8000 + 0.1);
    assert_true(control_is_idle(desk->core.control));
}

TEST(every_error_that_is_sent_has_its_suggestion_and_a_reload_renews_them)
{
    struct desk *desk = open_desk(5000, 0);
    for (int i = 0; i < 1000; i++)
        desk_say(desk, 1, textf("/param/q%d 1", 1000 + i));
    desk_settle(desk);
    assert_true(count_of(desk->take, "/error") >= 200);
    for (size_t i = 0; i < count_of(desk->take, "/error"); i++)
        assert_contains(remark_of(desk->take, "/error", i)->words,
                        textf("the nearest is \"p%zu\"", 1000 + i));

    assert_contains(desk_ask(desk, OTHER, "/post/hun"), "the nearest is \"hum\"");
    desk_ask(desk, OTHER, "/define \"events: {hum: null}\"");
    assert_null(strstr(desk_ask(desk, OTHER, "/post/hun"), "nearest"));
    assert_null(strstr(desk_ask(desk, OTHER, "/event"), "nearest"));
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

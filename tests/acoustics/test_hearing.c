/* /hear: what reaches a point, for game AI. */
#include "acoustics/maps.h"

#define NOISES                                                                           \
    "shout: {clip: dc.wav, loudness: 60}, step: {clip: dc_10ms.wav, loudness: 40},"      \
    "fight: {loudness: 40, layers: [dc.wav, {clip: dc.wav, loudness: 5, volume: -20}]}," \
    "pace: {clip: dc_10ms.wav, loudness: 30, persistent: true},"                         \
    "gale: {clip: dc.wav, loudness: 90, environmental: true}"

static const struct run_result *run_hear_query(const char *zones, const char *portals,
                                               const char *settings, const char *script)
{
    return run_script(map(zones, portals, settings, .events = NOISES), script, .seconds = 0.5);
}

TEST(hearing_reference_distance_is_where_loudness_begins_to_fall)
{
    const char *script = "0 /emitter/guard/position 0 0 100\n0 /post shout as a emitter guard\n"
                         "0 /post fight as b position 0 0 1\n0 /post/shout\n"
                         "0 /post gale position 0 0 1\n0 /hear 0 0 0";
    const struct run_result *result = run_hear_query("", "", "", script);
    assert_sent(result, "/heard",
                "0 b fight  45 0 0 1 straight | 0 a shout guard 20 0 0 100 straight");
    assert_sent(result, "/done", "/hear 2");
    assert_sent(run_hear_query("", "", "hearing_reference_distance: 100", script), "/heard",
                "0 a shout guard 60 0 0 100 straight | 0 b fight  45 0 0 1 straight");
}

TEST(it_follows_the_doors_as_they_stand_and_points_to_the_last)
{
    const struct run_result *result = run_hear_query(
        TWO_ROOMS, PORTAL("door", "west, east", "0, 0, -4", ""), "wall_loss_db: 7",
        "0 /post shout as p position 3 0 0\n0 /hear -3 0 0 a\n0 /portal/door/open 0.5\n"
        "0 /hear -3 0 0 2.5\n0 /hear 3 0 10 3\n0 /hear 13 0 0 4");
    assert_sent(result, "/heard",
                "a p shout  40 0 0 -4 routed | 2.5 p shout  30 0 0 -4 routed | "
                "3 p shout  40 3 0 0 straight | 4 p shout  33 3 0 0 straight");
}

TEST(of_several_positions_it_takes_the_one_with_the_best_route)
{
    assert_sent(
        run_hear_query(TWO_ROOMS, DOOR("open: 0"), "",
                       "0 /emitter/e/positions 1 0 0 -1 0 10\n0 /post shout as p emitter e\n"
                       "0 /hear -1 0 0"),
        "/heard", "0 p shout e 40 -1 0 10 straight");
}

TEST(a_footstep_is_heard_for_a_quarter_second_under_the_names_that_it_had)
{
    const struct run_result *result =
        run_hear_query("", "", "",
                       "0 /emitter/thief/position 0 0 1\n0 /emitter/thief/post/step\n"
                       "0 /post pace as kept position 0 0 1\n0.1 /emitter/thief/remove\n"
                       "0.25 /hear 0 0 0 1\n0.27 /hear 0 0 0 2");
    assert_sent(result, "/heard",
                "1 ~1 step thief 40 0 0 1 straight | 1 kept pace  30 0 0 1 straight");
}

TEST(it_counts_virtual_plays_but_not_paused_or_waiting_ones)
{
    const struct run_result *result = run_hear_query(
        "", "", "",
        "0 /post shout as far position 0 0 1000\n0 /post shout as frozen position 0 0 1\n"
        "0 /post shout as late position 0 0 1 delay 1\n0.1 /play/frozen/paused 1\n"
        "0.2 /hear 0 0 0\n0.2 /play/frozen/stop\n0.3 /hear 0 0 0");
    assert_sent(result, "/heard",
                "0 far shout  0 0 0 1000 straight | 0 far shout  0 0 0 1000 straight");
}

TEST(hundreds_of_guards_may_ask_on_one_frame)
{
    static struct text_buffer script;
    buffer_printf(&script, "0 /post shout position 3 0 0\n");
    for (int i = 0; i < 300; i++)
        buffer_printf(&script, "0.1 /hear -3 0 0 %d\n", i);
    const struct run_result *result = run_hear_query(TWO_ROOMS, DOOR(""), "", script.text);
    assert_int_equal(count_of(result, "/heard"), 300);
    assert_near(first_argument(result, "/heard", 299), 299, 0);
}

TEST(a_bad_point_is_refused)
{
    const struct run_result *result =
        run_script(map(""), "0 /hear\n0 /hear 1 2\n0 /hear 1 nan 3\n0 /hear 1 2 3 inf",
                   .seconds = 0.1, .errors = "bad_argument bad_argument bad_argument bad_argument");
    assert_int_equal(count_of(result, "/done"), 0);
}

TEST(a_play_that_has_ended_keeps_all_its_positions)
{
    const struct run_result *result = run_hear_query(
        TWO_ROOMS, DOOR("open: 0"), "",
        "0 /emitter/e/positions 9 0 9 1 0 0 -1 0 10\n0 /post step as p emitter e\n"
        "0.005 /hear -1 0 0 a\n0.005 /hear 9 0 8 b\n0.05 /emitter/e/positions 5 0 5\n"
        "0.1 /hear -1 0 0 a\n0.1 /hear 9 0 8 b");
    const char *answers = "a p step e 20 -1 0 10 straight | b p step e 40 9 0 9 straight";
    assert_sent(result, "/heard", textf("%s | %s", answers, answers));
}

TEST(when_very_many_positions_have_ended_no_play_is_lost_or_misplaced)
{
    enum { PLAYS = 40, POSITIONS = 64 };
    static struct text_buffer script;
    for (int play = 0; play < PLAYS; play++) {
        buffer_printf(&script, "%g /emitter/e%d/positions", play * 0.003, play);
        for (int i = 0; i < POSITIONS; i++)
            buffer_printf(&script, " %d 0 %d", play, i);
        buffer_printf(&script, "\n%g /post step as p%d emitter e%d\n", play * 0.003, play, play);
    }
    buffer_printf(&script, "0.2 /hear 0 0 70");
    const struct run_result *result = run_hear_query("", "", "", script.text);
    assert_int_equal(count_of(result, "/heard"), PLAYS);
    for (size_t i = 0; i < PLAYS; i++) {
        const struct sent_message *heard = nth_message(result, "/heard", i);
        int play = (int)heard->numbers[5];
        assert_contains(heard->words, textf(" p%d step", play));
        assert_near(heard->numbers[7], play < PLAYS - 16 ? 0 : POSITIONS - 1, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hearing_reference_distance_is_where_loudness_begins_to_fall),
        cmocka_unit_test(it_follows_the_doors_as_they_stand_and_points_to_the_last),
        cmocka_unit_test(of_several_positions_it_takes_the_one_with_the_best_route),
        cmocka_unit_test(a_footstep_is_heard_for_a_quarter_second_under_the_names_that_it_had),
        cmocka_unit_test(it_counts_virtual_plays_but_not_paused_or_waiting_ones),
        cmocka_unit_test(hundreds_of_guards_may_ask_on_one_frame),
        cmocka_unit_test(a_bad_point_is_refused),
        cmocka_unit_test(a_play_that_has_ended_keeps_all_its_positions),
        cmocka_unit_test(when_very_many_positions_have_ended_no_play_is_lost_or_misplaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

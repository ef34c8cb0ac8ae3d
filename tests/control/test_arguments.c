/* What every address makes of its arguments, and how it refuses them. */
#include "osc/packet.h"
#include "support/harness.h"

static const char project[] =
    "parameters: {x: {min: -100, max: 100}, car/rpm: {max: 9000}, n: {type: discrete, max: 9},\n"
    "             gear: {labels: [low, high]}, 5: {}}\n"
    "selectors: {floor: {labels: [dirt, wood]}, level: {labels: [10, 0, 1]}}\n"
    "buses: {sfx: {volume: -3}}\n"
    "events: {hum: {clip: dc.wav, loop: true}, explosion: dc.wav, café au lait: dc.wav}\n";

static struct harness *harness;

#define assert_reply(line, reply) assert_string_equal(harness_ask(harness, 0, line), reply)
#define SEND(literal) harness_send_bytes(harness, 0, literal, sizeof(literal) - 1)

/* Returns the code of the error that the line gets, or "". */
static const char *refusal(const char *line)
{
    const char *reply = harness_ask(harness, 0, line);
    return strncmp(reply, "/error ", 7) == 0
               ? textf("%.*s", (int)strcspn(reply + 7, " "), reply + 7)
               : "";
}

TEST(a_number_may_be_of_any_numeric_type)
{
    harness = harness_open(project, .block = 64);
    SEND("/param/x\0\0\0\0,i\0\0\xff\xff\xff\xf9");
    assert_reply("/param/x", "/param/x -7");
    SEND("/param/x\0\0\0\0,f\0\0\x40\x20\0\0");
    assert_reply("/param/x", "/param/x 2.5");
    SEND("/param/x\0\0\0\0,h\0\0\0\0\0\1\0\0\0\0");
    assert_reply("/param/x", "/param/x 100");
    SEND("/param/x\0\0\0\0,d\0\0\x40\x0c\0\0\0\0\0\0");
    assert_reply("/param/x", "/param/x 3.5");
    SEND("/param/x\0\0\0\0,T\0\0");
    assert_reply("/param/x", "/param/x 1");
    SEND("/param/x\0\0\0\0,F\0\0");
    assert_reply("/param/x", "/param/x 0");
    assert_sent(harness->result, "/error", "");
}

TEST(what_is_no_finite_number_is_refused_and_changes_nothing)
{
    harness = harness_open(project, .block = 64);
    static const char *const lines[] = {"/param/x nan",
                                        "/param/x inf",
                                        "/param/x -inf",
                                        "/param/x loud",
                                        "/param/x \"3\"",
                                        "/param/x 3 nan",
                                        "/param/x 1 2 3",
                                        "/emitter/e/position 1 nan 3",
                                        "/emitter/e/position 1 2",
                                        "/bus/sfx/mute on"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_string_equal(refusal(lines[i]), "bad_argument");
    SEND("/param/x\0\0\0\0,N\0\0");
    SEND("/param/x\0\0\0\0,b\0\0\0\0\0\1\x09\0\0\0");
    harness_settle(harness);
    assert_int_equal(count_of(harness->result, "/error"), COUNT_OF(lines) + 2);
    assert_reply("/param/x", "/param/x -100");
    assert_reply("/stat/emitters", "/stat/emitters 0");
}

TEST(a_message_without_type_tags_has_no_arguments)
{
    harness = harness_open(project, .block = 64);
    SEND("/post/hum\0\0\0");
    assert_reply("/stat/plays", "/stat/plays 1");
}

TEST(a_button_s_press_and_release_fire_once)
{
    harness = harness_open(project, .block = 64);
    static const char *const firing[] = {"", "1", "0.01", "-1", "127", "bang"};
    for (size_t i = 0; i < COUNT_OF(firing); i++) {
        assert_reply(textf("/post/hum %s", firing[i]), "");
        assert_reply("/post/hum 0", "");
        assert_reply("/post/hum 0.0", "");
        assert_reply("/stat/plays", textf("/stat/plays %zu", i + 1));
    }
    assert_string_equal(refusal("/post/hum nan"), "bad_argument");
    assert_string_equal(refusal("/post/hum now"), "bad_argument");
}

TEST(a_whole_number_is_a_name)
{
    harness = harness_open(project, .block = 64);
    assert_reply("/post hum as 7.0 emitter 9007199254740993", "");
    assert_reply("/play/7/state", "/play/7/state real");
    assert_reply("/emitter/9007199254740993/volume", "/emitter/9007199254740993/volume 0");
    assert_reply("/param 5 0.5", "");
    assert_reply("/param/5", "/param/5 0.5");
    assert_string_equal(refusal("/post hum as 1.5"), "bad_argument");
}

TEST(a_number_is_the_label_with_that_text_or_else_an_index)
{
    harness = harness_open(project, .block = 64);
    assert_reply("/selector/floor", "/selector/floor ");
    static const char *const cases[][3] = {{"floor", "1", "wood"}, {"floor", "0.0", "dirt"},
                                           {"floor", "9", "wood"}, {"level", "0", "0"},
                                           {"level", "10", "10"},  {"level", "2", "1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_reply(textf("/selector/%s %s", cases[i][0], cases[i][1]), "");
        assert_reply(textf("/selector/%s", cases[i][0]),
                     textf("/selector/%s %s", cases[i][0], cases[i][2]));
    }
    assert_string_equal(refusal("/selector/floor lava"), "unknown_name");
}

TEST(an_answer_has_the_type_of_its_value)
{
    harness = harness_open(project, .block = 64);
    static const char *const cases[][2] = {{"/param/car/rpm", "f"}, {"/param/n", "i"},
                                           {"/param/gear", "s"},    {"/bus/sfx/mute", "i"},
                                           {"/stat/plays", "i"},    {"/stat/time", "f"},
                                           {"/stat/version", "s"},  {"/listener/0/up", "fff"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        harness_ask(harness, 0, cases[i][0]);
        assert_string_equal(nth_message(harness->result, cases[i][0], 0)->types, cases[i][1]);
    }
}

TEST(a_query_answers_the_target_and_now_the_way_there)
{
    harness = harness_open(project, .block = 48);
    assert_reply("/bus/sfx/volume", "/bus/sfx/volume -3");
    harness_send(harness, 0, "/bus/sfx/volume -23 1");
    harness_run_to(harness, 0.502);
    assert_reply("/now/bus/sfx/volume", "/now/bus/sfx/volume -13");
    assert_reply("/bus/sfx/volume", "/bus/sfx/volume -23");
    assert_string_not_equal(refusal("/now/bus/sfx/volume 0"), "");
    assert_string_not_equal(refusal("/now/post/hum"), "");
}

TEST(a_post_s_keys_are_in_units_whatever_its_prefix)
{
    harness = harness_open(project, .block = 64);
    assert_reply("/norm/post hum as p volume -6", "");
    assert_reply("/play/p/volume", "/play/p/volume -6");
    assert_reply("/fader/post hum as q lowpass 500", "");
    assert_reply("/play/q/lowpass", "/play/q/lowpass 500");
}

TEST(a_query_creates_nothing)
{
    harness = harness_open(project, .block = 64);
    harness_send_at(harness, 0, OSC_NOW,
                    "/emitter/e/position\n/emitter/e/param/x\n/listener/3/weight\n/play/p/volume");
    harness_settle(harness);
    assert_reply("/stat/{plays,emitters}", "/stat/plays 0 | /stat/emitters 0");
    assert_reply("/listener/*/weight", "/listener/0/weight 1");
}

TEST(sync_returns_its_token_after_all_that_came_before)
{
    harness = harness_open(project, .block = 64);
    assert_reply("/sync", "/synced 0");
    assert_reply("/sync 0.5", "/synced 0.5");
    assert_reply("/sync 2147483647", "/synced 2147483647");
    harness_send(harness, 0, "/param/n");
    harness_send(harness, 0, "/param/n x");
    const char *replies = harness_ask(harness, 0, "/sync \"a b\"");
    assert_ptr_equal(strstr(replies, "/param/n 0 | /error bad_argument"), replies);
    assert_contains(replies, " | /synced a b");
}

TEST(an_error_names_the_address_and_the_nearest_word)
{
    harness = harness_open(project, .block = 64);
    static const char *const cases[][3] = {{"/post/explsion", "unknown_name", "\"explosion\""},
                                           {"/param/car/rmp", "unknown_name", "\"car/rpm\""},
                                           {"/bus/sxf/volume", "unknown_name", "\"sfx\""},
                                           {"/bus/sfx/volum", "unknown_address", "\"volume\""},
                                           {"/psot/hum", "unknown_address", "\"post\""},
                                           {"/param/floor", "unknown_name", "selector"},
                                           {"/listener/8/up", "unknown_name", "0 to 7"},
                                           {"/post/Hum", "unknown_name", "\"hum\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *reply = harness_ask(harness, 0, cases[i][0]);
        assert_contains(reply, textf("/error %s %s ", cases[i][1], cases[i][0]));
        assert_contains(reply, cases[i][2]);
    }
    static const char *const stumps[] = {"/",    "/bus",  "/bus/",  "/bus/sfx",
                                         "/now", "/now/", "/post/", "/stat/real/"};
    for (size_t i = 0; i < COUNT_OF(stumps); i++)
        assert_contains(refusal(stumps[i]), "unknown_");
}

TEST(what_surfaces_send_unasked_and_echoes_are_ignored)
{
    harness = harness_open(project, .block = 64);
    static const char *const lines[] = {
        "/ping",     "/accxyz 1 2 3", "/post/hum/z 1",   "/bus/sfx/volume/z 0",
        "/synced 1", "/error a b c",  "/done /voices 0", "/on/started p hum"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_reply(lines[i], "");
    assert_reply("/stat/{plays,errors}", "/stat/plays 0 | /stat/errors 0");
}

TEST(names_are_any_text_of_up_to_127_bytes)
{
    harness = harness_open(project, .block = 64);
    assert_reply("/post \"café au lait\" as \"мой звук\"", "");
    assert_reply("\"/play/мой звук/state\"", "/play/мой звук/state real");
    assert_reply(textf("/emitter/%0127d/volume 0", 0), "");
    assert_string_equal(refusal(textf("/emitter/%0128d/volume 0", 0)), "bad_argument");
    assert_string_equal(refusal("/post hum as a/b"), "bad_argument");
    assert_string_equal(refusal("/post hum as a*"), "bad_argument");
    assert_string_equal(refusal("/post hum emitter \"\""), "bad_argument");
}

TEST(a_reply_is_valid_text_and_fits_a_datagram_whatever_was_sent)
{
    harness = harness_open(project, .block = 64);
    SEND("/post/\xff\xc3\0\0\0\0,\0\0\0");
    harness_settle(harness);
    assert_contains(sent_text(harness->result, "/error"), "/post/?? ");
    assert_string_equal(refusal(textf("/post/%01000d", 0)), "unknown_name");
    assert_string_equal(refusal(textf("/param/x x%03000d", 0)), "bad_argument");
}

TEST(an_lfo_s_frequency_is_logarithmic_under_norm)
{
    harness = harness_open("modulation: {generators: {g: {type: lfo, frequency: 0}}}", .block = 64);
    assert_reply("/norm/generator/g/frequency", "/norm/generator/g/frequency 0");
    assert_reply("/norm/generator/g/frequency 0.5", "");
    assert_reply("/generator/g/frequency", "/generator/g/frequency 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_may_be_of_any_numeric_type),
        cmocka_unit_test(what_is_no_finite_number_is_refused_and_changes_nothing),
        cmocka_unit_test(a_message_without_type_tags_has_no_arguments),
        cmocka_unit_test(a_button_s_press_and_release_fire_once),
        cmocka_unit_test(a_whole_number_is_a_name),
        cmocka_unit_test(a_number_is_the_label_with_that_text_or_else_an_index),
        cmocka_unit_test(an_answer_has_the_type_of_its_value),
        cmocka_unit_test(a_query_answers_the_target_and_now_the_way_there),
        cmocka_unit_test(a_post_s_keys_are_in_units_whatever_its_prefix),
        cmocka_unit_test(a_query_creates_nothing),
        cmocka_unit_test(sync_returns_its_token_after_all_that_came_before),
        cmocka_unit_test(an_error_names_the_address_and_the_nearest_word),
        cmocka_unit_test(what_surfaces_send_unasked_and_echoes_are_ignored),
        cmocka_unit_test(names_are_any_text_of_up_to_127_bytes),
        cmocka_unit_test(a_reply_is_valid_text_and_fits_a_datagram_whatever_was_sent),
        cmocka_unit_test(an_lfo_s_frequency_is_logarithmic_under_norm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What /scene lists. */
#include <stdio.h>

#include "acoustics/maps.h"
#include "link/scene_listing.h"
#include "support/logged.h"

#define EVENTS                                                                               \
    "river: {clip: dc.wav, loop: true, multi_position: line},"                               \
    "lamps: {clip: dc.wav, loop: true, multi_position: decorrelated},"                       \
    "chord: {layers: [dc.wav, dc.wav]}, music: {clip: dc.wav, spatial: false},"              \
    "birds: {scatter: [{layers: [{clip: dc.wav, loop: true}, {clip: dc.wav, loop: true}]}]," \
    "        every: 0.01, height: 5, overlap: 3}"

static const char *placed(const char *project, const char *script)
{
    return sent_text(run_script(project, textf("%s\n0.08 /scene", script), .seconds = 0.1),
                     "/placed");
}

static const char *placed_outside(const char *script)
{
    return placed("events: {" EVENTS "}", script);
}

static unsigned occurrences(const char *text, const char *words)
{
    unsigned count = 0;
    for (; (text = strstr(text, words)); text++)
        count++;
    return count;
}

TEST(portals_and_routes_are_listed)
{
    assert_string_equal(placed(map(TWO_ROOMS, DOOR("open: 0.5")), ACROSS("flat")),
                        "portal door 0.5 sound p flat -1 play 1 3 2 0 0 0 0 0 -2 0 0");
}

TEST(only_what_has_a_place_is_listed)
{
    const char *items = placed_outside(
        "0 /emitter/nowhere/post/chord\n0 /post/chord\n0 /post music position 1 0 0\n"
        "0 /emitter/gone/position 1 1 1\n0.01 /emitter/gone/remove\n"
        "0 /emitter/e/position 1 2 3\n0 /emitter/e/forward 5 0 0");
    assert_contains(items, "emitter e ");
    assert_contains(items, " 1 0 0 1 1 2 3");
    assert_int_equal(occurrences(items, "emitter") + occurrences(items, "sound"), 1);
}

TEST(a_line_sounds_from_its_nearest_point_and_each_copy_from_its_own)
{
    const char *items = placed_outside("0 /emitter/e/positions -4 0 2 4 0 2\n"
                                       "0 /emitter/e/post/river\n0 /emitter/e/post/lamps");
    assert_contains(items, " 0 0 1 2 -4 0 2 4 0 2");
    assert_contains(items, " line 1 2 0 0 2 0 0 0");
    assert_contains(items, " emitter 1 2 -4 0 2 0 0 0");
    assert_contains(items, " emitter 1 2 4 0 2 0 0 0");
    assert_int_equal(occurrences(items, "sound"), 3);
}

TEST(each_scattered_child_is_one_sound_however_many_clips_it_has)
{
    const char *items = placed_outside("0 /post birds as b\n0 /post birds as c position 3 0 0");
    assert_int_equal(occurrences(items, "sound b birds -1 scatter 1 2 0 5 0 0 0 0"), 3);
    assert_int_equal(occurrences(items, "sound c birds -1 scatter 1 2 3 5 0 0 0 0"), 3);
    assert_contains(items, "sound b birds -1 none 0 0");
    assert_contains(items, "sound c birds -1 play 0 1 3 0 0");
    assert_int_equal(occurrences(items, "sound"), 8);
}

TEST(many_items_take_few_replies_and_the_limits_are_told)
{
    enum { EMITTERS = MAX_SCENE_EMITTERS + 5, REAL = 8, PLAYS = REAL + MAX_VIRTUAL_ROUTES + 7 };
    static char script[(EMITTERS + PLAYS + 1) * 40];
    char *end = script;
    for (int i = 0; i < EMITTERS; i++)
        end += snprintf(end, 40, "0 /emitter/e%d/position 1 0 0\n", i);
    for (int i = 0; i < PLAYS; i++)
        end += snprintf(end, 40, "0 /emitter/e%d/post/river\n", i);
    snprintf(end, 40, "0.08 /scene");
    const struct run_result *result =
        run_script(textf("settings: {voices: {real: %d}}\nevents: {" EVENTS "}", REAL), script,
                   .seconds = 0.1);
    assert_sent(result, "/done", textf("/scene %d", MAX_SCENE_EMITTERS + PLAYS));
    size_t replies = count_of(result, "/placed");
    assert_in_range(replies, 2, (MAX_SCENE_EMITTERS + PLAYS) / 20);
    assert_contains(nth_message(result, "/placed", 0)->words, "emitter e5 ");
    assert_string_equal(nth_message(result, "/placed", replies - 1)->words, "cut 5 7");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(portals_and_routes_are_listed),
        cmocka_unit_test(only_what_has_a_place_is_listed),
        cmocka_unit_test(a_line_sounds_from_its_nearest_point_and_each_copy_from_its_own),
        cmocka_unit_test(each_scattered_child_is_one_sound_however_many_clips_it_has),
        cmocka_unit_test(many_items_take_few_replies_and_the_limits_are_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

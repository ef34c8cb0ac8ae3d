/* Zones, portals and their settings, and what is said of a map's mistakes. */
#include "base/macros.h"
#include "load/fixture.h"

#define ZONE(keys) "acoustics: {zones: {a: {" keys "}}}"
#define ROOMS \
    "acoustics:\n  zones: {a: {box: [[0, 0, 0], [4, 3, 4]]}, b: {box: [[4, 0, 0], [8, 3, 4]]}}\n"
#define PORTAL(keys) ROOMS "  portals: {p: {" keys "}}"

TEST(default_lengths_are_in_metres_and_settings_may_come_from_several_files)
{
    scratch_text("more.yaml", "acoustics: {settings: {muffle_rungs_hz: [2 kHz, 300]}}");
    load_cleanly("include: more.yaml\nsettings: {units_per_meter: 64}\n"
                 "acoustics: {settings: {environmental_muffle_depth: 3 m}}");
    const struct acoustics *acoustics = &model->acoustics;
    assert_near(acoustics->reroute_distance, 1, 0);
    assert_near(acoustics->cache_grid, 32, 0);
    assert_near(acoustics->weather.glide_speed, 600, 0);
    assert_near(acoustics->weather.muffle_depth, 192, 0);
    assert_int_equal(acoustics->rung_count, 2);
    assert_near(acoustics->rungs[1], 2000, 0);
}

TEST(one_box_may_stand_for_a_list_of_them)
{
    assert_true(load_text(ZONE("boxes: [[0, 0, 0], [1, 2, 3]]")));
    const struct zone_def *zone = definition_of(NAMES_ZONE, "a");
    assert_int_equal(zone->box_count, 1);
    assert_near(zone->boxes[0].high.z, 3, 0);
}

TEST(mistakes_are_named_where_they_are)
{
    static const struct marked_refusal refusals[] = {
        {ZONE("box: ^[[0, 0, 0], [1, 0, 1]]"), "the box is empty: its y runs from 0 to 0"},
        {ZONE("boxes: [[[0, 0, 0], [1, 1, 1]], ^[[0, 0, 5], [1, 1, 1]]]"),
         "its z runs from 5 to 1"},
        {ZONE("box: [^[0, 0], [1, 1, 1]]"), "three numbers"},
        {ZONE("box: ^[0, 0, 0]"), "two corners"},
        {ZONE("box: [[0, 0, 0], [1, 1, 1]], ^boxes: []"), "beside \"box\""},
        {ZONE("box: [[0, 0, 0], [1, 1, 1]], preset: ^stone"), "unknown preset"},
        {"acoustics: {zones: {^a: {boxes: []}}}", "needs a \"box\""},
        {"acoustics: {zones: {^outside: {box: [[0, 0, 0], [1, 1, 1]]}}}", "reserved"},
        {"acoustics: {settings: {^max_player: 3}}", "max_players"},
        {"acoustics: {settings: {path_cache_grid: ^0}}", "must be from"},
        {"acoustics: {settings: {muffle_rungs_hz: [500, ^0]}}", "must be from"},
        {PORTAL("between: [a, ^outsde], position: [0, 1, 1]"), "outside"},
        {PORTAL("between: ^[a, a], position: [0, 1, 1]"), "both of these are \"a\""},
        {PORTAL("between: ^a, position: [0, 1, 1]"), "two zones"},
        {PORTAL("between: [a, b], position: [4, 1, 1], size: [^-1, 0, 0]"), "must be from 0"},
        {ROOMS "  portals: {p: ^{between: [a, b]}}", "\"position\" is missing"},
    };
    assert_refused_at_marks(refusals, COUNT_OF(refusals));
}

TEST(a_portal_that_misses_its_zones_is_a_warning)
{
    load_cleanly(PORTAL("between: [a, b], position: [4.01, 1, 1]"));
    load_cleanly(PORTAL("between: [a, b], position: [5, 1, 1], size: [2, 0, 0]"));
    assert_true(load_text(PORTAL("between: [a, b], position: [6, 1, 1]")));
    assert_int_equal(said_count, 1);
    assert_contains(said, "the portal \"p\" does not touch the zone \"a\": it is 2 away");
    assert_true(load_text(PORTAL("between: [a, outside], position: [4, 1, 1]")));
    assert_contains(said, "the portal \"p\" does not touch the outside");
}

TEST(a_zone_that_is_cut_off_is_a_warning)
{
    assert_true(load_text(PORTAL("between: [a, outside], position: [0, 1, 1]")));
    assert_int_equal(said_count, 1);
    assert_contains(said, "the zone \"b\" is cut off");
}

TEST(there_may_be_4096_portals)
{
    for (int count = MAX_PORTALS; count <= MAX_PORTALS + 1; count++) {
        add(ROOMS "  portals:\n");
        for (int i = 0; i < count; i++)
            add("    p%d: {between: [a, b], position: [4, 1, 1]}\n", i);
        assert_int_equal(load_text(built()), count == MAX_PORTALS);
    }
    assert_contains(said, "at most 4,096 portals");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(default_lengths_are_in_metres_and_settings_may_come_from_several_files),
        LOAD_TEST(one_box_may_stand_for_a_list_of_them),
        LOAD_TEST(mistakes_are_named_where_they_are),
        LOAD_TEST(a_portal_that_misses_its_zones_is_a_warning),
        LOAD_TEST(a_zone_that_is_cut_off_is_a_warning),
        LOAD_TEST(there_may_be_4096_portals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

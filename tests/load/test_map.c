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
    assert_near(acoustics->environmental.glide_speed, 600, 0);
    assert_near(acoustics->environmental.muffle_depth, 192, 0);
    assert_int_equal(acoustics->rung_count, 2);
    assert_near(acoustics->rungs[1], 2000, 0);
}

TEST(the_reverb_has_a_bus_and_settings)
{
    load_cleanly("buses: {verb: {}, wet: {}}");
    assert_int_equal(model->acoustics.bus, MASTER_BUS);
    assert_near(model->acoustics.reverb_rolloff, 0.5, 0);
    assert_int_equal(model->acoustics.max_reverbs, 4);
    assert_false(model->acoustics.has_unheard_loss);
    load_cleanly("buses: {verb: {}, wet: {}}\n"
                 "acoustics: {bus: verb, settings: {unheard_loss_db: 40}}");
    assert_int_equal(model->acoustics.bus, id_of(NAMES_BUS, "verb"));
    assert_true(model->acoustics.has_unheard_loss);
    assert_true(load_again(LOAD_DEFINITION, "acoustics: {bus: wet}"));
    assert_true(load_again(LOAD_DEFINITION, "events: {e: a.wav}"));
    assert_int_equal(model->acoustics.bus, id_of(NAMES_BUS, "wet"));
    assert_true(load_again(LOAD_DEFINITION, "acoustics: {bus: null}"));
    assert_int_equal(model->acoustics.bus, MASTER_BUS);
    scratch_text("bank.yaml", "acoustics: {bus: master}");
    load_text("banks: {b: {include: bank.yaml, loaded: true}}");
    assert_contains(said, "\"bus\" is only for the main project");
}

#define ELL "floor: [[0, 0], [10, 0], [10, 2], [2, 2], [2, 10], [0, 10]], height: [0, 3]"

TEST(banks_and_definitions_have_floors_and_turns)
{
    scratch_text("bank.yaml", ZONE(ELL));
    assert_true(
        load_text("settings: {axes: unreal}\nbanks: {b: {include: bank.yaml, loaded: true}}"));
    assert_true(load_again(
        LOAD_DEFINITION,
        "acoustics: {zones: {c: {floor: [[50, 0], [60, 0], [60, 9], [50, 0]], height: [0, 3]}},"
        "portals: {p: {between: [c, outside], position: [55, 0, 1], size: [2, 0, 2], turn: 30}}}"));
    assert_int_equal(zone_at(&model->acoustics, (struct vec3){1, 9, -9}), id_of(NAMES_ZONE, "a"));
    assert_int_equal(zone_at(&model->acoustics, (struct vec3){5, 5, 1}), OUTSIDE);
    assert_int_equal(zone_at(&model->acoustics, (struct vec3){59, 1, 1}), id_of(NAMES_ZONE, "c"));
    const struct portal_def *portal = definition_of(NAMES_PORTAL, "p");
    assert_near(turned_box_nearest(&portal->box, (struct vec3){99, 9, 1}).y, 0.5, 1e-4);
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
        {ZONE("floor: ^[[0, 0], [9, 5], [9, 0], [0, 9]], height: [0, 3]"),
         "edges cross or touch: the one from [0, 0] to [9, 5], and the one from [9, 0] to [0, 9]"},
        {ZONE("floor: ^[[0, 0], [1, 1], [2, 2]], height: [0, 3]"), "no area"},
        {ZONE("floor: ^[[1, 1], [1, 1], [1, 1]], height: [0, 3]"), "no area"},
        {ZONE("floor: ^[[0, 0], [1, 1]], height: [0, 3]"), "3 to 256 corners"},
        {ZONE("floor: [[0, 0], [1, 1], ^[1, 0, 0]], height: [0, 3]"), "two numbers, [x, z]"},
        {ZONE("floor: [[0, 0], [1, 1], [1, 0]], height: ^[3, 3]"), "must be the lower"},
        {ZONE("floor: [[0, 0], [1, 1], [1, 0]], height: ^3"), "two heights"},
        {ZONE(ELL ", ^box: [[0, 0, 0], [1, 1, 1]]"), "beside \"floor\""},
        {ZONE("box: [[0, 0, 0], [1, 1, 1]], ^height: [0, 3]"), "without \"floor\""},
        {"acoustics: {zones: {^a: {floor: [[0, 0], [1, 1], [1, 0]]}}}", "needs a \"height\""},
        {PORTAL("between: [a, b], position: [4, 1, 1], turn: ^400"), "must be from"},
        {"acoustics: {zones: {^a: {boxes: []}}}", "needs a \"box\""},
        {"acoustics: {zones: {^outside: {box: [[0, 0, 0], [1, 1, 1]]}}}", "reserved"},
        {"buses: {verb: {}}\nacoustics: {bus: ^verv}", "did you mean \"verb\""},
        {"acoustics: {settings: {max_reverbs: ^17}}", "must be from"},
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

#define WEST "a: {box: [[0, 0, 0], [4, 3, 4]]}, "
#define PAIR WEST "b: {box: [[4, 0, 0], [8, 3, 4]]}, "
#define WALLED(x) WEST "b: {box: [[" x ", 0, 0], [8, 3, 4]]}, "
#define NESTED "a: {box: [[0, 0, 0], [50, 30, 50]]}, b: {box: [[10, 0, 10], [15, 3, 15]]}, "
#define CELLAR "c: {box: [[0, -3, 0], [8, 0, 4]]}, "

/* Writes a map that has one portal. */
struct sketch {
    const char *zones, *between, *position, *size;
    const char *warning;
};

/* Zones that are cut off are not counted, since one portal cannot join them all. */
static void assert_warning(const struct sketch *sketch, int turn)
{
    add("acoustics: {zones: {%s}, portals: {p: {between: [%s], position: [%s], size: [%s], turn: "
        "%d}}}",
        sketch->zones, sketch->between, sketch->position, sketch->size, turn);
    const char *project = built();
    assert_true(load_text(project));
    size_t warnings = said_count;
    for (const char *at = said; (at = strstr(at, "is cut off")); at++)
        warnings--;
    if (warnings != (sketch->warning != NULL))
        fail_msg("%s: %s", project, said);
    if (sketch->warning)
        assert_contains(said, sketch->warning);
}

static void assert_warnings(const struct sketch *sketches, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_warning(&sketches[i], 0);
}

TEST(a_portal_that_only_borders_one_of_its_zones_is_a_warning)
{
    const char *inner =
        "the portal \"p\" touches the outside only with its edge: it leads from \"a\" to \"b\"";
    const struct sketch sketches[] = {
        {PAIR, "a, outside", "4, 1, 2", "0, 2, 1", inner},
        {PAIR, "outside, b", "4, 1.5, 2", "0, 3, 4", inner},
        {PAIR, "a, outside", "4, 0.95, 2", "0, 2, 1", inner},
        {PAIR, "a, outside", "4, 1, 2", "0.3, 2, 1", inner},
        {PAIR, "a, outside", "4, 1, 2", "1.5, 2, 1", inner},
        {PAIR, "a, outside", "4, 1, 2", "0, 2, 0", inner},
        {NESTED, "b, outside", "10, 1, 12", "0, 2, 1", inner},
        {PAIR CELLAR, "a, c", "4, 1, 2", "0, 2, 1", "touches the zone \"c\" only with its edge"},
        {PAIR CELLAR, "a, outside", "0.5, 0, 2", "1, 0, 1", "it leads from \"c\" to \"a\""},
    };
    assert_warnings(sketches, COUNT_OF(sketches));
}

TEST(a_portal_deep_in_a_nested_zone_is_a_warning)
{
    const char *buried =
        "the portal \"p\" does not touch the zone \"a\": a smaller zone takes its place there";
    const struct sketch sketches[] = {
        {NESTED, "a, b", "12, 1, 12", "0, 0, 0", buried},
        {NESTED, "b, a", "12, 1, 12", "0, 2, 1", buried},
        {NESTED, "a, outside", "12, 0, 12", "1, 0, 1", buried},
    };
    assert_warnings(sketches, COUNT_OF(sketches));
}

TEST(a_zone_that_others_hide_is_one_warning)
{
    const struct sketch sketches[] = {
        {WEST "b: {box: [[0, 0, 0], [4, 3, 4]]}", "a, b", "2, 1, 2", "0, 0, 0",
         "the zone \"b\" is hidden by \"a\""},
        {PAIR "c: {box: [[0, 0, 0], [8, 3, 4]]}", "a, b", "4, 1, 2", "0, 0, 0",
         "the zone \"c\" is hidden by \"a\""},
    };
    for (size_t i = 0; i < COUNT_OF(sketches); i++) {
        assert_warnings(&sketches[i], 1);
        assert_int_equal(said_count, 1);
    }
}

#define WEDGES                                                  \
    "a: {floor: [[0, 0], [10, 0], [10, 10]], height: [0, 3]}, " \
    "b: {floor: [[0, 0], [10, 10], [0, 10]], height: [0, 3]}, "

TEST(polygons_and_turned_portals_get_the_same_warnings)
{
    const struct {
        const char *zones, *between, *position, *size;
        int turn;
        const char *warning;
    } cases[] = {
        {WEDGES, "a, b", "5, 1, 5", "0, 2, 2", 45, NULL},
        {WEDGES, "a, b", "6, 1, 4", "0, 2, 3", -45, NULL},
        {WEDGES, "a, b", "6, 1, 4", "0, 2, 3", 45, "zone \"b\": it is 1.41421 away"},
        {WEDGES, "a, outside", "5, 1, 5", "0, 2, 2", 45, "only with its edge"},
        {WEDGES, "a, outside", "5, 1, 5", "0, 0, 0", 0, "zones lie all round it"},
        {"a: {" ELL "}", "a, outside", "6, 1, 2", "1, 2, 0", 0, NULL},
        {"a: {" ELL "}", "a, outside", "6, 1, 6", "0, 0, 0", 0, "it is 4 away"},
        {"a: {box: [[0, 0, 0], [30, 3, 30]]}, b: {" ELL "}", "a, b", "6, 1, 2", "1, 2, 0", 0, NULL},
        {"a: {box: [[0, 0, 0], [30, 3, 30]]}, b: {" ELL "}", "a, b", "6, 1, 1", "0, 0, 0", 0,
         "a smaller zone takes its place"},
        {"a: {" ELL "}, b: {" ELL "}", "a, outside", "0, 1, 1", "0, 0, 0", 0,
         "\"b\" is hidden by \"a\""},
        {WEDGES "c: {box: [[0, 0, 0], [10, 3, 10]]}", "a, b", "5, 1, 5", "0, 0, 0", 0,
         "\"c\" is hidden"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_warning(&(struct sketch){cases[i].zones, cases[i].between, cases[i].position,
                                        cases[i].size, cases[i].warning},
                       cases[i].turn);
}

TEST(reasonable_maps_get_no_warning)
{
    static const struct sketch sketches[] = {
        /* These portals are points and lines, on faces, edges and corners. */
        {PAIR, "a, b", "4, 0, 0", "0, 0, 0", NULL},
        {PAIR, "a, outside", "4, 0, 2", "0, 0, 0", NULL},
        {PAIR, "a, outside", "0, 3, 4", "0, 0, 0", NULL},
        {PAIR, "a, outside", "4, 1, 0", "0, 2, 0", NULL},
        {WEST "b: {box: [[4, 0, 4], [8, 3, 8]]}", "a, b", "4, 1, 4", "0, 2, 1", NULL},
        /* These doors are in a corner, a whole wall, larger than the wall, and partly against a
         * neighbour. */
        {PAIR, "a, b", "4, 1, 0.5", "0, 2, 1", NULL},
        {PAIR, "a, outside", "3.5, 1, 0", "1, 2, 0", NULL},
        {PAIR, "a, b", "4, 1.5, 2", "0, 3, 4", NULL},
        {PAIR, "a, b", "4, 0, 0", "0, 100, 100", NULL},
        {WEST "b: {box: [[4, 0, 0], [8, 3, 3]]}", "a, outside", "4, 1, 2", "0, 2, 4", NULL},
        /* These thick doors are astride the wall, against it, and sunk in the floor too. */
        {PAIR, "a, b", "4, 1, 2", "1, 2, 1", NULL},
        {PAIR, "a, b", "3, 1, 2", "2, 2, 1", NULL},
        {PAIR, "a, b", "3.75, 0, 2", "0.5, 2, 1", NULL},
        {PAIR, "a, outside", "3.5, 1, 1", "1, 2, 2", NULL},
        {PAIR, "a, outside", "-1, 1, 2", "2, 2, 1", NULL},
        /* These portals are trapdoors and skylights. */
        {PAIR CELLAR, "a, c", "3.5, 0, 0.5", "1, 0, 1", NULL},
        {PAIR, "a, outside", "3.5, 0, 2", "1, 0, 1", NULL},
        {PAIR, "a, outside", "2, 3, 2", "1, 0.2, 1", NULL},
        /* These maps have walls with a thickness, tunnels, and rooms that overlap. */
        {WALLED("4.03"), "a, b", "4.015, 1, 2", "0, 2, 1", NULL},
        {WALLED("4.08"), "a, b", "4, 1, 2", "0, 2, 1", NULL},
        {WALLED("4.08"), "a, b", "4.04, 1, 2", "0, 0, 0", NULL},
        {WALLED("4.3"), "a, b", "4.15, 1, 2", "0.3, 2, 1", NULL},
        {WALLED("4.3"), "a, b", "4.15, 1, 2", "0.3, 0, 1", NULL},
        {WALLED("7"), "a, b", "5.5, 1, 2", "3, 2, 1", NULL},
        {WALLED("7"), "a, b", "5, 1, 2", "4, 2, 1", NULL},
        {WALLED("3.5"), "a, b", "3.75, 1, 2", "0, 2, 1", NULL},
        {PAIR, "a, outside", "0.05, 1, 2", "0, 2, 1", NULL},
        /* These zones are nested, and one is partly covered. */
        {NESTED, "a, b", "10, 1, 12", "0, 2, 1", NULL},
        {NESTED, "a, b", "10.2, 1, 12", "0, 0, 0", NULL},
        {NESTED, "a, b", "12.5, 1.5, 12.5", "5, 3, 5", NULL},
        {NESTED, "b, outside", "12, 0, 12", "1, 0, 1", NULL},
        {PAIR "c: {box: [[0, 0, 0], [8, 3.5, 4]]}", "a, c", "2, 3, 2", "1, 0, 1", NULL},
        {WEST "b: {boxes: [[[0, 0, 0], [4, 3, 4]], [[4, 0, 0], [8, 3, 4]]]}", "a, b", "4, 1, 2",
         "0, 2, 1", NULL},
        /* This map is so far out that a float cannot tell a few centimetres. */
        {"a: {box: [[9e7, 0, 0], [1e8, 3, 4]]}, b: {box: [[1e8, 0, 0], [2e8, 3, 4]]}", "a, b",
         "1e8, 1, 2", "0, 2, 1", NULL},
    };
    assert_warnings(sketches, COUNT_OF(sketches));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOAD_TEST(default_lengths_are_in_metres_and_settings_may_come_from_several_files),
        LOAD_TEST(the_reverb_has_a_bus_and_settings),
        LOAD_TEST(banks_and_definitions_have_floors_and_turns),
        LOAD_TEST(one_box_may_stand_for_a_list_of_them),
        LOAD_TEST(mistakes_are_named_where_they_are),
        LOAD_TEST(a_portal_that_misses_its_zones_is_a_warning),
        LOAD_TEST(a_zone_that_is_cut_off_is_a_warning),
        LOAD_TEST(there_may_be_4096_portals),
        LOAD_TEST(a_portal_that_only_borders_one_of_its_zones_is_a_warning),
        LOAD_TEST(a_portal_deep_in_a_nested_zone_is_a_warning),
        LOAD_TEST(a_zone_that_others_hide_is_one_warning),
        LOAD_TEST(polygons_and_turned_portals_get_the_same_warnings),
        LOAD_TEST(reasonable_maps_get_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

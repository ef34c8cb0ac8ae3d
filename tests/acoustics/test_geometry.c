/* Zones, crossings and the choice of routes, each against a slow and simple way to the same answer.
 */
#include "acoustics/crossing.h"
#include "acoustics/route_selection.h"
#include "support/random_building.h"
#include "support/run_script.h"

static struct vec3 any_point(struct random *random, double reach)
{
    struct vec3 point;
    point.x = (float)random_between(random, -reach, reach);
    point.y = (float)random_between(random, -reach, reach);
    point.z = (float)random_between(random, -reach, reach);
    return point;
}

static double length_through(struct vec3 point, struct vec3 a, struct vec3 b)
{
    return (double)vec3_distance(a, point) + vec3_distance(point, b);
}

TEST(no_point_of_a_box_is_a_shorter_way_than_its_crossing)
{
    struct random random = {1};
    for (int trial = 0; trial < 3000; trial++) {
        struct vec3 size = any_point(&random, 3), a = any_point(&random, 5);
        struct vec3 b = trial % 50 == 0 ? a : any_point(&random, 5);
        size = (struct vec3){trial & 1 ? fabsf(size.x) : 0, trial & 2 ? fabsf(size.y) : 0,
                             trial & 4 ? fabsf(size.z) : 0};
        struct box box = box_around(any_point(&random, 1), size);
        a.x = trial % 7 == 0 ? box.low.x : a.x;
        struct vec3 best = crossing_between(&(struct turned_box){.local = box}, a, b);
        assert_true(box_holds(&box, best));
        for (int i = 0; i < 60; i++) {
            struct vec3 other =
                box_nearest(&box, vec3_add(best, any_point(&random, i % 2 ? 2 : 0.1)));
            assert_below(length_through(best, a, b), length_through(other, a, b) + 2e-3);
        }
    }
}

TEST(a_point_is_in_the_smallest_of_many_boxes_that_overlap)
{
    enum { BOXES = 300 };
    static struct text_buffer project;
    struct random random = {2};
    struct box boxes[BOXES];
    float volumes[BOXES];
    buffer_printf(&project, "acoustics:\n  settings: {floor_margin: 0}\n  zones:\n");
    for (int i = 0; i < BOXES; i++) {
        struct vec3 size = vec3_add(any_point(&random, 4), (struct vec3){5, 5, 5});
        struct box *box = &boxes[i];
        *box = box_around(any_point(&random, 15), size);
        volumes[i] = size.x * size.y * size.z;
        buffer_printf(&project, "    z%d: {box: [[%.9g, %.9g, %.9g], [%.9g, %.9g, %.9g]]}\n", i,
                      box->low.x, box->low.y, box->low.z, box->high.x, box->high.y, box->high.z);
    }
    buffer_printf(&project, "  portals:\n");
    for (int i = 0; i < BOXES; i++)
        buffer_printf(
            &project,
            "    p%d: {between: [z%d, outside], position: [0, 0, 0], size: [99, 99, 99]}\n", i, i);
    const struct model *model = load_project_text(project.text);
    for (int trial = 0; trial < 3000; trial++) {
        struct vec3 point = trial < BOXES ? boxes[trial].high : any_point(&random, 18);
        int smallest = -1;
        for (int i = 0; i < BOXES; i++) {
            if (box_holds(&boxes[i], point) && (smallest < 0 || volumes[i] < volumes[smallest]))
                smallest = i;
        }
        assert_string_equal(model_name(model, NAMES_ZONE, map_locate(model, point).zone),
                            smallest < 0 ? "outside" : textf("z%d", smallest));
    }
    model_release(model);
}

static const struct attenuation inverse_law = {.min = 1e-3f, .max = 1e4f};

struct test_map {
    const struct model *model;
    struct arena arena;
    struct route_search search;
    struct portal_state doors[MAX_PORTALS];
};

static struct test_map *test_map_open(const char *map)
{
    static struct test_map test_map;
    test_map.model = load_project_text(map);
    search_init(&test_map.search, &test_map.arena, test_map.model);
    for (uint32_t id = 0; id < test_map.model->names[NAMES_PORTAL].count; id++)
        test_map.doors[id] =
            portal_state_at(map_portal(test_map.model, id), map_portal(test_map.model, id)->open);
    return &test_map;
}

static void test_map_close(struct test_map *test_map)
{
    arena_free(&test_map->arena);
    model_release(test_map->model);
}

/* Searches `stride` steps at a time, and returns how many it took. */
static uint32_t search_from(struct test_map *test_map, struct vec3 point, uint32_t stride)
{
    uint32_t steps = 0;
    search_begin(&test_map->search, map_locate(test_map->model, point));
    while (!search_is_done(&test_map->search))
        steps += search_advance(&test_map->search, test_map->model, test_map->doors, stride);
    return steps;
}

static void route_from(struct test_map *test_map, struct vec3 source, struct route *route)
{
    struct map_position spot = map_locate(test_map->model, source);
    if (!route_select_without_search(route, test_map->model, spot, test_map->search.origin))
        route_select(route, &test_map->search, test_map->model, test_map->doors,
                     (struct route_source){spot, &inverse_law});
    route_shorten(route, test_map->model, source, test_map->search.origin.point);
}

/* Tries every way on that enters no zone twice, unless it has already cost more than the best. */
static float brute_force(const struct test_map *test_map, const struct route *so_far, uint32_t zone,
                         uint64_t visited, float best)
{
    struct route route;
    route_copy(&route, so_far);
    route_shorten(&route, test_map->model, route.source.point, route.listener.point);
    if (route_cost(&route, test_map->doors, &inverse_law) >= best)
        return best;
    if (zone == route.listener.zone)
        return route_cost(&route, test_map->doors, &inverse_law);
    const struct zone_def *def = map_zone(test_map->model, zone);
    for (uint32_t i = 0; i < def->portal_count; i++) {
        const struct portal_def *portal = map_portal(test_map->model, def->portals[i]);
        uint32_t beyond = portal_far_side(portal, zone);
        if (visited >> beyond & 1)
            continue;
        route_copy(&route, so_far);
        route_add(&route, def->portals[i],
                  turned_box_to_world(&portal->box, portal->box.local.low));
        best = brute_force(test_map, &route, beyond, visited | UINT64_C(1) << beyond, best);
    }
    return best;
}

/* Returns the most dB by which a selected route loses more than the best. */
static double worst_selection_error(struct building_options options)
{
    double worst = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        struct random random = {seed};
        options.side = 2 + (int)(seed % 3);
        const struct building *building = building_generate(&random, options);
        struct test_map *test_map = test_map_open(textf("acoustics:\n%s", building->yaml.text));
        for (int trial = 0; trial < 40; trial++) {
            struct vec3 ends[2];
            for (int i = 0; i < 2; i++) {
                int room = (int)random_below(&random, options.side * options.side);
                ends[i] = building_point(building, &random, room);
                ends[i].z -= random_below(&random, 8) == 0 ? 15 : 0;
            }
            struct route chosen, bare;
            search_from(test_map, ends[1], 1 + trial);
            route_from(test_map, ends[0], &chosen);
            route_begin(&bare, ROUTE_BY_PORTALS, chosen.source, chosen.listener);
            float best = brute_force(test_map, &bare, bare.source.zone,
                                     UINT64_C(1) << bare.source.zone, INFINITY);
            worst = fmax(worst,
                         fabs(decibels(route_cost(&chosen, test_map->doors, &inverse_law) / best)));
        }
        test_map_close(test_map);
    }
    return worst;
}

TEST(the_chosen_route_is_the_best_of_all_through_points)
{
    assert_below(worst_selection_error((struct building_options){.closed_share = 0}), 0.01);
    assert_below(worst_selection_error((struct building_options){.closed_share = 0.5f}), 0.01);
}

TEST(the_chosen_route_is_the_best_of_all_through_doorways)
{
    assert_below(
        worst_selection_error((struct building_options){.door_width = 1.5f, .closed_share = 0.3f}),
        0.1);
    assert_below(
        worst_selection_error((struct building_options){.door_width = 2, .door_depth = 0.5f}), 0.1);
}

TEST(the_chosen_route_is_the_best_of_all_where_whole_walls_are_open)
{
    assert_below(
        worst_selection_error((struct building_options){.door_width = 9, .closed_share = 0.2f}),
        0.1);
    assert_below(worst_selection_error((struct building_options){.door_width = 20}), 0.1);
}

/* Each zone is a metre long, and its portal is its whole end. */
static const char *corridor(int zones)
{
    static struct text_buffer project;
    project.length = 0;
    buffer_printf(&project, "acoustics:\n  zones:\n");
    for (int i = 0; i < zones; i++)
        buffer_printf(&project, "    z%d: {box: [[%d, 0, 0], [%d, 4, 4]]}\n", i, i, i + 1);
    buffer_printf(&project, "  portals:\n");
    for (int i = 1; i < zones; i++)
        buffer_printf(&project,
                      "    p%d: {between: [z%d, z%d], position: [%d, 2, 2], size: [0, 4, 4]}\n", i,
                      i - 1, i, i);
    return project.text;
}

TEST(a_line_of_sight_through_many_portals_is_straight_and_stays_so)
{
    struct test_map *test_map = test_map_open(corridor(20));
    struct vec3 listener = {0.5f, 0.5f, 0.5f}, source = {19.5f, 3, 3.5f};
    struct route route;
    search_from(test_map, listener, 100);
    route_from(test_map, source, &route);
    for (int step = 0; step < 300; step++) {
        assert_near(route.length, vec3_distance(source, listener), 0.03);
        assert_below(route.turn, 0.1);
        source.z -= 0.01f;
        listener.y += 0.01f;
        route_shorten(&route, test_map->model, source, listener);
    }
    test_map_close(test_map);
}

TEST(a_route_has_at_most_64_crossings)
{
    struct test_map *test_map = test_map_open(corridor(70));
    struct route route;
    search_from(test_map, (struct vec3){0.5f, 2, 2}, 100);
    route_from(test_map, (struct vec3){64.5f, 2, 2}, &route);
    assert_int_equal(route.count, 64);
    assert_near(route.length, 64, 1e-3);
    route_from(test_map, (struct vec3){65.5f, 2, 2}, &route);
    assert_int_equal(route.kind, ROUTE_TOO_LONG);
    test_map_close(test_map);
}

TEST(crossings_do_not_stick_in_a_corner_where_two_portals_meet)
{
    struct test_map *test_map = test_map_open(
        "acoustics:\n"
        "  zones: {a: {box: [[-9, 0, -9], [0, 4, 0]]}, b: {box: [[0, 0, -9], [9, 4, 0]]},\n"
        "          c: {box: [[0, 0, 0], [9, 4, 9]]}}\n"
        "  portals: {ab: {between: [a, b], position: [0, 2, -4], size: [0, 4, 8]},\n"
        "            bc: {between: [b, c], position: [4, 2, 0], size: [8, 4, 0]}}\n");
    struct vec3 listener = {1, 3, 4}, source = {-4, 1, -1};
    struct route route;
    search_from(test_map, listener, 100);
    route_from(test_map, source, &route);
    assert_near(route.length, hypot(2 * hypot(4, 1), 2), 0.005);
    source = (struct vec3){-1, 1, -6};
    listener = (struct vec3){6, 3, 1};
    route_shorten(&route, test_map->model, source, listener);
    assert_near(route.length, vec3_distance(source, listener), 0.005);
    test_map_close(test_map);
}

TEST(a_zone_with_a_thousand_portals_is_searched_in_about_as_many_steps_for_each)
{
    enum { WINDOWS = 1000 };
    static struct text_buffer project;
    buffer_printf(&project, "acoustics:\n  zones:\n    shed: {box: [[0, 0, 0], [%d, 3, 9]]}\n",
                  WINDOWS);
    for (int i = 0; i < WINDOWS; i++)
        buffer_printf(&project, "    h%d: {box: [[%d, 0, -9], [%d.5, 3, -8]]}\n", i, i, i);
    buffer_printf(&project, "  portals:\n");
    for (int i = 0; i < WINDOWS; i++)
        buffer_printf(&project,
                      "    w%d: {between: [shed, outside], position: [%d, 1, 0]}\n"
                      "    d%d: {between: [h%d, outside], position: [%d, 1, -8]}\n",
                      i, i, i, i, i);
    struct test_map *test_map = test_map_open(project.text);
    struct route route;
    assert_below(search_from(test_map, (struct vec3){500, 1, 8}, 500), 50 * WINDOWS);
    route_from(test_map, (struct vec3){900, 1, -8}, &route);
    assert_near(decibels(route.length / hypot(400, 16)), 0, 0.1);
    route_from(test_map, (struct vec3){700, 1, -1}, &route);
    assert_near(decibels(route.length / hypot(200, 9)), 0, 0.01);
    test_map_close(test_map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_point_of_a_box_is_a_shorter_way_than_its_crossing),
        cmocka_unit_test(a_point_is_in_the_smallest_of_many_boxes_that_overlap),
        cmocka_unit_test(the_chosen_route_is_the_best_of_all_through_points),
        cmocka_unit_test(the_chosen_route_is_the_best_of_all_through_doorways),
        cmocka_unit_test(a_line_of_sight_through_many_portals_is_straight_and_stays_so),
        cmocka_unit_test(a_route_has_at_most_64_crossings),
        cmocka_unit_test(crossings_do_not_stick_in_a_corner_where_two_portals_meet),
        cmocka_unit_test(
            a_zone_with_a_thousand_portals_is_searched_in_about_as_many_steps_for_each),
        cmocka_unit_test(the_chosen_route_is_the_best_of_all_where_whole_walls_are_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

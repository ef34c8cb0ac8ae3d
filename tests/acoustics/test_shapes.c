/* Polygon zones, turned portals and the floor margin, each against a plain way to the same answer.
 */
#include "acoustics/environmental.h"
#include "acoustics/hearing.h"
#include "acoustics/route_selection.h"
#include "base/units.h"
#include "support/random_building.h"
#include "support/run_script.h"

static const char *const axes_names[] = {"unity", "godot", "unreal"};

static const char *point_text(struct vec3 point)
{
    return textf("[%.9g, %.9g, %.9g]", point.x, point.y, point.z);
}

static void write_floor(struct text_buffer *project, const char *name, struct polygon floor,
                        float low, float high)
{
    buffer_printf(project, "    %s: {height: [%.9g, %.9g], floor: [", name, low, high);
    for (uint32_t i = 0; i < floor.count; i++)
        buffer_printf(project, "[%.9g, %.9g], ", floor.corners[i].a, floor.corners[i].b);
    buffer_printf(project, "]}\n");
}

enum { SHAPES = 40, MOST_CORNERS = 9 };

struct shape {
    struct vec2 corners[MOST_CORNERS];
    uint32_t count;
    float low, high;
    double volume;
};

/* Writes a box or a star. Heights are whole metres, so that many floors lie on ceilings. */
static struct shape any_shape(struct random *random, struct text_buffer *project, int number,
                              int up, float metre)
{
    struct shape shape = {.count = 4 + (uint32_t)random_below(random, MOST_CORNERS - 3)};
    shape.low = metre * (float)random_below(random, 4);
    shape.high = shape.low + metre * (float)(1 + random_below(random, 2));
    double a = random_between(random, -12, 12), b = random_between(random, -12, 12);
    double step = (number % 2 ? 2 : -2) * PI / shape.count;
    for (uint32_t i = 0; i < shape.count; i++) {
        double radius = random_between(random, 1, 7);
        shape.corners[i] = (struct vec2){metre * (float)(a + radius * cos(step * i + 1)),
                                         metre * (float)(b + radius * sin(step * i + 1))};
    }
    struct polygon floor = {shape.corners, shape.count};
    if (number % 3 == 0) {
        struct box box = polygon_bounds(floor, shape.low, shape.high, up);
        shape.count = polygon_of_box(&box, up, shape.corners).count;
        buffer_printf(project, "    z%d: {box: [%s, %s]}\n", number, point_text(box.low),
                      point_text(box.high));
    } else {
        write_floor(project, textf("z%d", number), floor, shape.low, shape.high);
    }
    for (uint32_t i = 0; i < shape.count; i++) {
        struct vec2 p = shape.corners[i], q = shape.corners[(i + 1) % shape.count];
        shape.volume += ((double)p.a * q.b - (double)q.a * p.b) * (shape.high - shape.low) / 2;
    }
    shape.volume = fabs(shape.volume);
    return shape;
}

static bool winds_round(const struct shape *shape, struct vec2 point)
{
    double angle = 0;
    for (uint32_t i = 0; i < shape->count; i++) {
        struct vec2 p = shape->corners[i], q = shape->corners[(i + 1) % shape->count];
        angle += remainder(atan2((double)q.b - point.b, (double)q.a - point.a) -
                               atan2((double)p.b - point.b, (double)p.a - point.a),
                           2 * PI);
    }
    return fabs(angle) > PI;
}

/* Returns the shape's number, or -1 for the outside. */
static int plain_lookup(const struct shape *shapes, struct vec2 point, float height, float margin)
{
    bool holds[SHAPES];
    for (int i = 0; i < SHAPES; i++)
        holds[i] = height + margin >= shapes[i].low && height <= shapes[i].high &&
                   winds_round(&shapes[i], point);
    int best = -1;
    for (int i = 0; i < SHAPES; i++) {
        bool competes = holds[i];
        for (int j = 0; competes && j < SHAPES; j++)
            competes = !holds[j] || shapes[i].high > shapes[j].low;
        if (competes && (best < 0 || shapes[i].volume < shapes[best].volume))
            best = i;
    }
    return best;
}

TEST(a_point_is_in_the_zone_that_a_plain_search_of_all_shapes_finds)
{
    for (int seed = 0; seed < 6; seed++) {
        static struct text_buffer project;
        struct random random = {(uint64_t)seed};
        struct shape shapes[SHAPES];
        int up = seed % 3 == AXES_UNREAL ? 2 : 1;
        float metre = seed % 2 ? 100 : 1;
        project.length = 0;
        buffer_printf(&project, "settings: {axes: %s, units_per_meter: %g}\nacoustics:\n  zones:\n",
                      axes_names[seed % 3], metre);
        for (int i = 0; i < SHAPES; i++)
            shapes[i] = any_shape(&random, &project, i, up, metre);
        const struct model *model = load_project_text(project.text);
        for (int trial = 0; trial < 2000; trial++) {
            struct vec2 flat = {metre * (float)random_between(&random, -15, 15), 0};
            flat.b = metre * (float)random_between(&random, -15, 15);
            float height = metre * (float)random_below(&random, 6);
            height += trial % 4 ? metre * (float)random_between(&random, -0.25, 0.15) : 0;
            struct vec3 point = vec2_at_height(flat, height, up);
            int wanted = plain_lookup(shapes, flat, height, 0.1f * metre);
            uint32_t zone = map_locate(model, point).zone;
            assert_string_equal(model_name(model, NAMES_ZONE, zone),
                                wanted < 0 ? "outside" : textf("z%d", wanted));
            for (uint32_t last = 0; last <= SHAPES; last++)
                assert_int_equal(map_locate_near(model, point, last).zone, zone);
        }
        model_release(model);
    }
}

TEST(a_point_on_a_floor_or_just_below_it_is_in_that_zone)
{
    static const float margins[] = {0, 0.1f, 0.5f};
    for (int i = 0; i < 3; i++) {
        const struct model *model = load_project_text(textf(
            "acoustics: {settings: {floor_margin: %g}, zones: {\n"
            "  cellar: {box: [[0, -30, 0], [2, 0, 2]]}, post: {box: [[8, -1, 0], [9, 1, 1]]},\n"
            "  hall: {floor: [[0, 0], [10, 0], [10, 2], [2, 2], [2, 6], [0, 6]], height: [0, "
            "300]}}}",
            margins[i]));
        float above = -0.9f * margins[i], below = -1.1f * margins[i] - 0.001f;
        const struct {
            struct vec3 point;
            const char *zone;
        } cases[] = {{{1, 0, 1}, "hall"},           {{1, above, 1}, "hall"},
                     {{1, below, 1}, "cellar"},     {{5, above, 1}, "hall"},
                     {{5, below, 1}, "outside"},    {{10.05f, above, 1}, "outside"},
                     {{8.5f, above, 0.5f}, "post"}, {{1, 1, 2}, "hall"},
                     {{-1, 1, 2}, "outside"},       {{5, 1, 2}, "hall"}};
        for (size_t j = 0; j < COUNT_OF(cases); j++)
            assert_string_equal(
                model_name(model, NAMES_ZONE, map_locate(model, cases[j].point).zone),
                cases[j].zone);
        model_release(model);
    }
}

#define TRIANGLES(corner)                                                             \
    "acoustics: {zones: {a: {floor: [[0, 0], [" corner "], [7, 3]], height: [0, 3]}," \
    "b: {floor: [[0, 0], [7, 3], [0, 3]], height: [0, 3]}}}"

TEST(rooms_that_share_a_slanting_wall_leave_no_gap_and_are_undivided)
{
    const struct model *model = load_project_text(TRIANGLES("7, 0"));
    for (int i = 0; i <= 1000; i++) {
        struct vec3 point = vec3_lerp((struct vec3){0, 1, 0}, (struct vec3){7, 1, 3}, i / 1000.0f);
        assert_int_not_equal(map_locate(model, point).zone, OUTSIDE);
    }
    assert_true(map_zone(model, 1)->is_undivided && map_zone(model, 2)->is_undivided);
    model_release(model);
}

TEST(maps_differ_if_only_a_corner_does)
{
    const struct model *one = load_project_text(TRIANGLES("7, 1"));
    const struct model *same = load_project_text(TRIANGLES("7, 1"));
    const struct model *other = load_project_text(TRIANGLES("7, 2"));
    assert_true(maps_are_equal(one, same));
    assert_false(maps_are_equal(one, other));
    model_release(one);
    model_release(same);
    model_release(other);
}

/* Turns a point of a map in Unity's axes from forward towards right, and gives it in `axes`. */
static struct vec3 turned(struct vec3 point, double degrees, enum axes axes)
{
    double angle = degrees * PI / 180;
    float right = (float)(point.x * cos(angle) + point.z * sin(angle));
    float forward = (float)(point.z * cos(angle) - point.x * sin(angle));
    return axes == AXES_UNREAL
               ? (struct vec3){forward, right, point.y}
               : (struct vec3){right, point.y, axes == AXES_GODOT ? -forward : forward};
}

static const struct model *load_turned(const struct model *plain, double degrees, enum axes axes)
{
    static struct text_buffer project;
    project.length = 0;
    buffer_printf(&project, "settings: {axes: %s, units_per_meter: 1}\nacoustics:\n  zones:\n",
                  axes_names[axes]);
    for (uint32_t id = 1; id < plain->names[NAMES_ZONE].count; id++) {
        const struct box *box = map_zone(plain, id)->boxes;
        struct vec2 corners[4];
        struct polygon floor = polygon_of_box(box, 1, corners);
        for (int i = 0; i < 4; i++)
            corners[i] = vec2_from_above(turned(vec2_at_height(corners[i], 0, 1), degrees, axes),
                                         axes == AXES_UNREAL ? 2 : 1);
        write_floor(&project, model_name(plain, NAMES_ZONE, id), floor, box->low.y, box->high.y);
    }
    buffer_printf(&project, "  portals:\n");
    for (uint32_t id = 0; id < plain->names[NAMES_PORTAL].count; id++) {
        const struct portal_def *portal = map_portal(plain, id);
        struct box box = portal->box.local;
        struct vec3 size = vec3_sub(box.high, box.low);
        buffer_printf(
            &project,
            "    d%u: {between: [%s, %s], position: %s, size: %s, turn: %g, open: %g, "
            "closed_loss: %.9g}\n",
            id, model_name(plain, NAMES_ZONE, portal->zones[0]),
            model_name(plain, NAMES_ZONE, portal->zones[1]),
            point_text(turned(vec3_lerp(box.low, box.high, 0.5f), degrees, axes)),
            point_text(axes == AXES_UNREAL ? (struct vec3){size.z, size.x, size.y} : size), degrees,
            portal->open, portal->closed_loss);
    }
    return load_project_text(project.text);
}

struct heard {
    struct route route;
    float loss, hearing, depth;
};

static struct heard heard_between(const struct model *model, struct map_position source,
                                  struct map_position listener)
{
    static const struct attenuation inverse_law = {.min = 1e-3f, .max = 1e4f};
    static struct portal_state doors[MOST_DOORS];
    static struct exit_routes exits;
    struct arena arena = {0};
    struct route_search search;
    struct zone_history history = {0};
    struct heard heard = {.depth = INFINITY};
    for (uint32_t id = 0; id < model->names[NAMES_PORTAL].count; id++)
        doors[id] = portal_state_at(map_portal(model, id), map_portal(model, id)->open);
    search_init(&search, &arena, model);
    search_begin(&search, listener);
    search_advance(&search, model, doors, UINT32_MAX);
    if (!route_select_without_search(&heard.route, model, source, listener))
        route_select(&heard.route, &search, model, doors,
                     (struct route_source){source, &inverse_law});
    route_shorten(&heard.route, model, source.point, listener.point);
    heard.loss = (float)decibels(route_cost(&heard.route, doors, &inverse_law));
    heard.hearing = hear(&search, model, doors, source).loss;
    exit_routes_find(&exits, &search);
    zone_history_add(&history, listener);
    exit_routes_track_listener(&exits, model, doors, &history);
    for (uint32_t i = 0; i < exits.count; i++)
        heard.depth = fminf(heard.depth, route_cost(&exits.routes[i], doors, &inverse_law));
    arena_free(&arena);
    return heard;
}

TEST(a_building_sounds_the_same_however_it_is_turned)
{
    static const float widths[] = {1.5f, 2, 9, 20};
    int trials = 0, other_turns = 0;
    for (int seed = 0; seed < 24; seed++) {
        struct random random = {(uint64_t)seed};
        struct building_options options = {3, widths[seed % 4], seed % 4 == 1 ? 0.5f : 0, 0.2f};
        const struct building *building = building_generate(&random, options);
        enum axes axes = (enum axes)(seed % 3);
        double degrees = seed < 3 ? 90 : (double)random_below(&random, 720) - 360;
        const struct model *plain = load_project_text(textf("acoustics:\n%s", building->yaml.text));
        const struct model *model = load_turned(plain, degrees, axes);
        for (int trial = 0; trial < 30; trial++, trials++) {
            struct vec3 a = building_point(building, &random, (int)random_below(&random, 9));
            struct vec3 b = building_point(building, &random, (int)random_below(&random, 9));
            struct heard wanted = heard_between(plain, map_locate(plain, a), map_locate(plain, b));
            struct heard got = heard_between(model, map_locate(model, turned(a, degrees, axes)),
                                             map_locate(model, turned(b, degrees, axes)));
            assert_near(got.loss, wanted.loss, 0.1);
            assert_near(got.hearing, wanted.hearing, 0.1);
            /* Ways out are chosen by estimates, which are rough where whole walls are open. */
            assert_near(decibels(got.depth / wanted.depth), 0, options.door_width > 2 ? 0.5 : 0.1);
            other_turns += fabsf(got.route.turn - wanted.route.turn) > 0.2f;
        }
        model_release(plain);
        model_release(model);
    }
    /* Routes of nearly one length may bend differently. */
    assert_below(other_turns, 0.01 * trials);
}

/* The way from a to c bends round the post at the origin, where the two portals meet. */
TEST(a_route_slides_along_the_post_between_portals_of_different_turns)
{
    const struct model *model = load_project_text(
        "acoustics:\n  zones:\n"
        "    a: {floor: [[0, 0], [0, 9], [-9, 9], [-9, -9]], height: [0, 9]}\n"
        "    b: {floor: [[0, 0], [9, 9], [0, 9]], height: [0, 9]}\n"
        "    c: {floor: [[0, 0], [9, -9], [9, 9]], height: [0, 9]}\n  portals:\n"
        "    p: {between: [a, b], position: [0, 4.5, 2], size: [0, 9, 4]}\n"
        "    q: {between: [b, c], position: [2, 4.5, 2], size: [0, 9, 5.655], turn: 45}\n");
    struct heard heard = heard_between(model, map_locate(model, (struct vec3){-4, 1, -3}),
                                       map_locate(model, (struct vec3){4, 8, -3}));
    assert_int_equal(heard.route.count, 2);
    assert_near(heard.route.length, hypot(10, 7), 0.01);
    assert_near(heard.route.turn, acos((16 - 9 + 3.5 * 3.5) / (25 + 3.5 * 3.5)), 0.02);
    model_release(model);
}

TEST(a_position_may_count_as_in_a_zone_that_does_not_hold_it)
{
    struct random random = {7};
    const struct building *building =
        building_generate(&random, (struct building_options){3, 1.5f, 0, 0.2f});
    const struct model *model = load_project_text(textf("acoustics:\n%s", building->yaml.text));
    for (int trial = 0; trial < 300; trial++) {
        struct map_position ends[2];
        for (int i = 0; i < 2; i++) {
            ends[i].point = building_point(building, &random, trial % 9);
            ends[i].zone = (uint32_t)random_below(&random, 10);
        }
        ends[1].point = trial % 5 ? ends[1].point : ends[0].point;
        struct heard heard = heard_between(model, ends[0], ends[1]);
        uint32_t zone = ends[0].zone;
        for (uint32_t i = 0; i < heard.route.count; i++)
            zone = portal_far_side(map_portal(model, heard.route.crossings[i].portal), zone);
        assert_int_equal(zone, ends[1].zone);
        assert_true(isfinite(heard.loss) && isfinite(heard.route.turn));
        assert_int_equal(map_locate_near(model, ends[0].point, ends[0].zone).zone,
                         map_locate(model, ends[0].point).zone);
    }
    model_release(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_is_in_the_zone_that_a_plain_search_of_all_shapes_finds),
        cmocka_unit_test(a_point_on_a_floor_or_just_below_it_is_in_that_zone),
        cmocka_unit_test(rooms_that_share_a_slanting_wall_leave_no_gap_and_are_undivided),
        cmocka_unit_test(maps_differ_if_only_a_corner_does),
        cmocka_unit_test(a_building_sounds_the_same_however_it_is_turned),
        cmocka_unit_test(a_route_slides_along_the_post_between_portals_of_different_turns),
        cmocka_unit_test(a_position_may_count_as_in_a_zone_that_does_not_hold_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

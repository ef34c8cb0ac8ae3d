/* Tests random numbers, units, vectors and curves. */
#include "base/macros.h"
#include "base/random.h"
#include "base/units.h"
#include "base/vec3.h"
#include "model/curve.h"
#include "support/test.h"

/* Seeded projects and captures sound the same only while these do not change. */
TEST(random_bits_are_those_of_splitmix64)
{
    struct random random = {0};
    assert_int_equal(random_bits(&random), 0xE220A8397B1DCDAFu);
    assert_int_equal(random_bits(&random), 0x6E789E6AA1B965F4u);
    assert_int_equal(random_bits(&random), 0x06C45D188009454Fu);
}

TEST(draws_fill_their_range_evenly)
{
    struct random random = {1};
    int below[7] = {0}, between[7] = {0};
    for (int round = 0; round < 70000; round++) {
        uint32_t index = random_below(&random, 7);
        double number = random_between(&random, -3, 4);
        assert_true(index < 7 && number >= -3 && number < 4);
        below[index]++;
        between[(int)(number + 3)]++;
    }
    for (int i = 0; i < 7; i++) {
        assert_near(below[i], 10000, 400);
        assert_near(between[i], 10000, 400);
    }
}

TEST(a_range_of_one_value_uses_no_draw)
{
    struct random random = {5};
    assert_near(random_between(&random, 2.5, 2.5), 2.5, 0);
    assert_int_equal(random.state, 5);
}

TEST(decibels_and_semitones_convert_both_ways)
{
    assert_near(gain_from_db(0), 1, 0);
    assert_near(gain_from_db(-20), 0.1, 1e-7);
    assert_near(gain_from_db(SILENCE_DB), 0, 0);
    assert_near(db_from_gain(0), SILENCE_DB, 0);
    for (int db = -96; db <= 24; db++)
        assert_near(db_from_gain(gain_from_db(db)), db, 1e-4);
    assert_near(speed_from_semitones(-12), 0.5, 0);
    assert_near(speed_from_semitones(7), 1.498307077, 1e-9);
}

TEST(vectors_cross_by_the_right_hand)
{
    struct vec3 cross = vec3_cross((struct vec3){1, 2, 3}, (struct vec3){4, 5, 6});
    assert_near(vec3_length(vec3_sub(cross, (struct vec3){-3, 6, -3})), 0, 0);
    assert_near(vec3_length(vec3_add(vec3_scale(cross, 2), (struct vec3){8, -9, 12})), 7, 0);
}

TEST(a_curve_is_straight_between_points_and_flat_beyond)
{
    const struct curve_point points[] = {{0, 10}, {2, 20}, {2, -5}, {4, -15}};
    const struct curve curve = {points, COUNT_OF(points), false, NULL},
                       one = {points, 1, false, NULL};
    const struct curve_point wanted[] = {{-INFINITY, 10}, {0, 10},  {0.5f, 12.5f},  {2, -5},
                                         {3, -10},        {4, -15}, {INFINITY, -15}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        assert_near(curve_at(&curve, wanted[i].x), wanted[i].y, 0);
        assert_near(curve_at(&one, wanted[i].x), 10, 0);
    }
    assert_near(curve_at(&curve, nextafterf(2, 0)), 20, 1e-5);
}

static double by_walking(const struct curve *curve, double x)
{
    double y = curve->points[0].y;
    for (uint32_t i = 1; i < curve->count; i++) {
        struct curve_point from = curve->points[i - 1], to = curve->points[i];
        if (x >= to.x)
            y = to.y;
        else if (x >= from.x)
            y = from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
    }
    return y;
}

TEST(random_curves_agree_with_a_walk_along_them)
{
    struct random random = {2};
    for (int round = 0; round < 1000; round++) {
        struct curve_point points[12];
        struct curve curve = {points, 1 + random_below(&random, COUNT_OF(points)), false, NULL};
        for (uint32_t i = 0; i < COUNT_OF(points); i++) {
            points[i].x = (i ? points[i - 1].x : 0) + random_below(&random, 3);
            points[i].y = (float)random_between(&random, -96, 12);
        }
        for (int quarter = -4; quarter < 100; quarter++)
            assert_near(curve_at(&curve, quarter / 4.0f), by_walking(&curve, quarter / 4.0), 1e-4);
    }
}

TEST(a_curve_in_octaves_answers_in_hertz_and_reaches_off)
{
    const struct curve_point points[] = {
        {0, log2f(LOWPASS_OFF)}, {1, log2f(1600)}, {3, log2f(100)}, {4, log2f(HIGHPASS_OFF)}};
    const struct curve curve = {points, COUNT_OF(points), true, NULL};
    assert_near(curve_at(&curve, 2), 400, 1e-3);
    assert_true(curve_at(&curve, 0) >= LOWPASS_OFF && curve_at(&curve, 0.001f) < LOWPASS_OFF);
    assert_true(curve_at(&curve, 4) <= HIGHPASS_OFF && curve_at(&curve, 3.999f) > HIGHPASS_OFF);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_bits_are_those_of_splitmix64),
        cmocka_unit_test(draws_fill_their_range_evenly),
        cmocka_unit_test(a_range_of_one_value_uses_no_draw),
        cmocka_unit_test(decibels_and_semitones_convert_both_ways),
        cmocka_unit_test(vectors_cross_by_the_right_hand),
        cmocka_unit_test(a_curve_is_straight_between_points_and_flat_beyond),
        cmocka_unit_test(random_curves_agree_with_a_walk_along_them),
        cmocka_unit_test(a_curve_in_octaves_answers_in_hertz_and_reaches_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* On seeded random walks through seeded random buildings, neither the level nor the side jumps. */
#include "support/random_building.h"
#include "support/run_script.h"

enum { SECONDS = 20, FRAME_RATE = 60, SEEDS = 8 };

#define SPEED 2.0f  /* The speed is in metres a second. */
#define MOST_DB 1.0 /* The level moves no more than this in 10 ms. */
/* The pan moves no more than this in 10 ms, so from side to side takes a tenth of a second. */
#define MOST_SWING 0.2

/* Goes from a point in a room to one of its doors, and on to a point in the next room. */
struct walker {
    struct vec3 at, goal;
    int room;
    const struct building_door *door; /* The door is set while it is the walker's goal. */
};

static struct walker walker_in(const struct building *building, struct random *random)
{
    int room = (int)random_below(random, building->side * building->side);
    struct vec3 start = building_point(building, random, room);
    return (struct walker){start, start, room, NULL};
}

static void choose_goal(struct walker *walker, const struct building *building,
                        struct random *random)
{
    const struct building_door *door = walker->door;
    if (door) {
        int beyond = door->rooms[door->rooms[0] == walker->room];
        walker->room = beyond == OUT_OF_DOORS ? walker->room : beyond;
        walker->goal = building_point(building, random, walker->room);
        walker->door = NULL;
        return;
    }
    do
        door = &building->doors[random_below(random, building->door_count)];
    while (door->rooms[0] != walker->room && door->rooms[1] != walker->room);
    walker->door = door;
    walker->goal = door->middle;
    /* The walker steps outside, and comes back. */
    if (door->rooms[0] == OUT_OF_DOORS || door->rooms[1] == OUT_OF_DOORS)
        walker->goal = vec3_lerp(walker->at, door->middle, 1.2f);
}

static void step(struct walker *walker, const struct building *building, struct random *random,
                 struct text_buffer *script, double time, const char *who)
{
    float gap = vec3_distance(walker->at, walker->goal), stride = SPEED / FRAME_RATE;
    walker->at = vec3_lerp(walker->at, walker->goal, gap > stride ? stride / gap : 1);
    if (gap <= stride)
        choose_goal(walker, building, random);
    buffer_printf(script, "%.4f /%s/position %.3f %.3f %.3f\n", time, who, walker->at.x,
                  walker->at.y, walker->at.z);
}

/* Listener and source both walk, and every second some door swings. */
static const struct run_result *run_random_walk(uint64_t seed, struct building_options options,
                                                const char *keys)
{
    static struct text_buffer script;
    struct random random = {seed};
    const struct building *building = building_generate(&random, options);
    struct walker listener = walker_in(building, &random), source = walker_in(building, &random);
    script.length = 0;
    buffer_printf(&script, "0 /emitter/e/post/flat\n");
    for (int frame = 0; frame < SECONDS * FRAME_RATE; frame++) {
        double time = (double)frame / FRAME_RATE;
        step(&listener, building, &random, &script, time, "listener/0");
        step(&source, building, &random, &script, time, "emitter/e");
        uint32_t door = random_below(&random, building->door_count);
        if (frame % FRAME_RATE == 0)
            buffer_printf(&script, "%g /portal/d%u/open %u 1\n", time, door,
                          random_below(&random, 2));
    }
    return run_script(textf("events: {flat: {clip: dc_8000hz.wav, loop: true, %s}}\n"
                            "acoustics:\n  settings: {unheard_loss_db: 200}\n%s",
                            keys, building->yaml.text),
                      script.text, .seconds = SECONDS, .rate = 8000, .block = 32);
}

static void assert_smooth_walks(struct building_options options, const char *keys)
{
    double lowest = 0, highest = -200;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        const struct run_result *result = run_random_walk(seed, options, keys);
        for (int ms = 50; ms < SECONDS * 1000 - 20; ms += 2) {
            double time = ms / 1000.0, level = level_at(result, time);
            double rise = level_at(result, time + 0.01) - level;
            double swing = pan_at(result, time + 0.01) - pan_at(result, time);
            if (!(fabs(rise) <= MOST_DB && fabs(swing) <= MOST_SWING))
                fail_msg("seed %d at %g s: the level moves by %g dB, and the pan by %g", (int)seed,
                         time, rise, swing);
            lowest = fmin(lowest, level);
            highest = fmax(highest, level);
        }
    }
    assert_below(10, highest - lowest);
}

static const struct building_options points = {4, 0, 0, 0.3f}, doorways = {5, 1.5f, 0.3f, 0.3f},
                                     open_plan = {3, 9, 0, 0.2f};

TEST(a_spatial_play_never_jumps)
{
    assert_smooth_walks(points, "");
    assert_smooth_walks(doorways, "");
    assert_smooth_walks(open_plan, "");
}

TEST(a_play_with_a_cone_or_another_rolloff_never_jumps)
{
    assert_smooth_walks(doorways, "attenuation: {min: 3, rolloff: linear}");
    assert_smooth_walks(doorways, "attenuation: {cone: {inner: 0, outer: 360, volume: -6}}");
}

TEST(an_environmental_play_never_jumps)
{
    assert_smooth_walks(points, "environmental: true");
    assert_smooth_walks(doorways, "environmental: true");
    assert_smooth_walks(open_plan, "environmental: true");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spatial_play_never_jumps),
        cmocka_unit_test(a_play_with_a_cone_or_another_rolloff_never_jumps),
        cmocka_unit_test(an_environmental_play_never_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

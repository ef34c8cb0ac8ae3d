/* Sessions of random messages from several clients, with random changes of the project among them.
 * FOLEYD_SEEDS asks for more of them than the usual few, and FOLEYD_FIRST_SEED for others. */
#include <stdlib.h>

#include "control/addresses/services.h"
#include "control/addresses/types.h"
#include "control/leases/leases.h"
#include "control/mixing/mixer_jobs.h"
#include "control/project/reloads.h"
#include "osc/packet.h"
#include "support/captures.h"
#include "support/engine_checks.h"
#include "support/examples.h"

enum { RATE = 16000, BLOCK = 128, BLOCKS = 100, CLIENTS = 4 };

static uint64_t first_seed(void)
{
    const char *wanted = getenv("FOLEYD_FIRST_SEED");
    return wanted ? strtoull(wanted, NULL, 10) : 21;
}

static uint64_t seed_count(void)
{
    const char *wanted = getenv("FOLEYD_SEEDS");
    return wanted ? strtoull(wanted, NULL, 10) : 8;
}

static const char *any_line(struct random *random, bool is_replayable)
{
    size_t count = 0;
    const struct example *examples = examples_accepted(&count);
    const struct example *example = &examples[random_below(random, count)];
    if (random_below(random, 40) == 0)
        return example_definition(random);
    /* A profile or a saved project is loaded as it is by then, and a render ends at /quit. */
    if (is_replayable &&
        (example->row->operation == OP_STAGES || example->row->type == &quit_type ||
         example->row->type == &save_project_type))
        return textf("/play/~%u/volume -20", 1 + random_below(random, 40));
    return textf("%s %s", example_address(example->row, random), example->arguments);
}

static bool has_waiting_messages(struct control *control)
{
    const struct services *services = control_dispatcher(control)->services;
    return services->leases->schedule->count > 0 || services->reloads->count > 0 ||
           services->mixer_jobs->count > 0;
}

static void run_session(struct harness *harness, struct random *random, bool is_replayable)
{
    for (int block = 0; block < BLOCKS; block++) {
        double now = (double)block * BLOCK / RATE;
        if (block % 10 == 0)
            harness_send_at(harness, CLIENTS, OSC_NOW,
                            textf("%s\n%s", example_scene, example_revival));
        for (uint32_t count = random_below(random, 12); count > 0; count--) {
            double at = random_below(random, 4) ? 0 : now + random_between(random, 0, 0.2);
            int client = (int)random_below(random, CLIENTS);
            const char *line = any_line(random, is_replayable);
            /* A replay would read a timed set by a definition that came while it waited. */
            if (is_replayable && (strstr(line, "param") || strstr(line, "selector")))
                at = 0;
            harness_send_at(harness, client, harness_tag(harness, at), line);
        }
        harness->does_jobs = random_below(random, 2);
        harness_run_to(harness, now + (double)BLOCK / RATE);
    }
    harness->does_jobs = true;
    while (has_waiting_messages(harness->core.control))
        harness_settle(harness);
    harness_run_to(harness, (double)harness->frame / RATE + 0.15);
}

static void assert_all_is_given_back(struct harness *harness)
{
    const struct engine *engine = harness->core.engine;
    harness_send_at(harness, 9, OSC_NOW, "/play/*/fade_out 0\n/reset\n/play/*/fade_out 0");
    double deadline = (double)harness->frame / RATE + 10;
    do
        harness_run_to(harness, (double)harness->frame / RATE + 0.05);
    while (engine_has_anything_playing(engine) && (double)harness->frame / RATE < deadline);
    assert_string_equal(harness_ask(harness, 9, "/stat/{plays,free,loops,emitters}"),
                        "/stat/free 60 | /stat/loops 0 | /stat/plays 0 | /stat/emitters 0");
    assert_false(engine_has_anything_playing(engine));
    assert_no_plays_left(engine);
    assert_true(isfinite(peak(harness->result, 0, duration(harness->result))));
}

TEST(whatever_has_happened_a_reset_gives_everything_back)
{
    examples_accepted(&(size_t){0});
    for (uint64_t seed = first_seed(); seed < first_seed() + seed_count(); seed++) {
        struct harness *harness = harness_open(example_project, .rate = RATE, .block = BLOCK,
                                               .seed = seed, .holds_jobs = seed % 2);
        run_session(harness, &(struct random){seed}, false);
        assert_all_is_given_back(harness);
    }
}

TEST(a_capture_renders_to_the_same_samples)
{
    examples_accepted(&(size_t){0});
    for (uint64_t seed = first_seed(); seed < first_seed() + seed_count(); seed++) {
        struct harness *harness = harness_open(example_project, .rate = RATE, .block = BLOCK,
                                               .seed = seed, .holds_jobs = true);
        captures_begin(harness);
        run_session(harness, &(struct random){seed}, true);
        const struct run_result *replay = captures_render(harness, example_project);
        assert_true(peak(replay, 0, duration(replay)) > 0.01);
        if (difference(harness->result, replay) != 0)
            fail_msg("with seed %d they differ by %g", (int)seed,
                     difference(harness->result, replay));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_has_happened_a_reset_gives_everything_back),
        cmocka_unit_test(a_capture_renders_to_the_same_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

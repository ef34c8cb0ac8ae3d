/* A generator that follows the peak amplitude of a bus. */
#include "base/macros.h"
#include "base/units.h"
#include "model/generators/generators.h"

enum { GAIN, ATTACK, RELEASE, INVERT };

static const struct foleyd_setting settings[] = {
    [GAIN] = {"gain", FOLEYD_UNIT_DB, -60, 60, 0, NULL},
    [ATTACK] = {"attack", FOLEYD_UNIT_SECONDS, 0, 60, 0.01f, NULL},
    [RELEASE] = {"release", FOLEYD_UNIT_SECONDS, 0, 60, 0.1f, NULL},
    [INVERT] = {"invert", FOLEYD_UNIT_FLAG, 0, 1, 0, NULL},
};

const char *const follower_setting_help[FOLEYD_MAX_SETTINGS] = {
    [GAIN] = "Scales the peak, in dB.",
    [ATTACK] = "The time to make 63% of a rise.",
    [RELEASE] = "The time to make 63% of a fall.",
    [INVERT] = "It falls as the bus gets louder, which ducks.",
};

struct follower {
    float peak;
    double level;
};

static float run(void *state, const struct foleyd_tick *tick)
{
    struct follower *follower = state;
    const float *setting = tick->settings;
    follower->peak = tick->peak;

    /* The target is limited first, so that the release after a loud sound begins at once. */
    double target = fminf(tick->peak * gain_from_db(setting[GAIN]), 1);
    double time = target > follower->level ? setting[ATTACK] : setting[RELEASE];
    double remaining = time > 0 ? exp(-tick->seconds / time) : 0;
    follower->level = target + (follower->level - target) * remaining;
    return (float)(setting[INVERT] == 0 ? follower->level : 1 - follower->level);
}

static void debug(const void *state, float *values)
{
    const struct follower *follower = state;
    values[0] = follower->peak;
    values[1] = (float)follower->level;
}

const struct foleyd_generator follower_generator = {
    .name = "follower",
    .settings = settings,
    .setting_count = COUNT_OF(settings),
    .follows_bus = true,
    .state_size = sizeof(struct follower),
    .tick = run,
    .debug_names = (const char *const[]){"peak", "level", NULL},
    .debug = debug,
};

/* A plug-in to copy. It adds the generator `wander` and the kind `duck`. */
#include <foleyd/plugin.h>
#include <math.h>

/* wander: glides from one random level to the next, as wind or a flame does. */

enum { RATE, DEPTH, SETTING_COUNT };

static const struct foleyd_setting wander_settings[SETTING_COUNT] = {
    [RATE] = {.name = "rate", .unit = FOLEYD_UNIT_HZ, .min = 0.01f, .max = 50, .initial = 1},
    [DEPTH] = {.name = "depth", .min = 0, .max = 1, .initial = 0.5f},
};

struct wander {
    double steps; /* added up, so that a new rate causes no jump */
};

/* In 0...1, and always the same for the same key. */
static double noise(uint64_t key)
{
    for (int round = 0; round < 3; round++)
        key = (key ^ key >> 32) * 0x9E3779B97F4A7C15u;
    return (double)key * 0x1p-64;
}

static float wander_tick(void *state, const struct foleyd_tick *tick)
{
    struct wander *wander = state;
    wander->steps += tick->seconds * tick->settings[RATE];

    uint64_t step = (uint64_t)wander->steps;
    double from = noise(tick->seed + step), to = noise(tick->seed + step + 1);
    double x = wander->steps - (double)step, eased = x * x * (3 - 2 * x);
    return (float)(1 - tick->settings[DEPTH] * (from + (to - from) * eased));
}

static void wander_debug(const void *state, float *values)
{
    const struct wander *wander = state;
    values[0] = (float)wander->steps;
}

static const struct foleyd_generator wander = {
    .name = "wander",
    .settings = wander_settings,
    .setting_count = SETTING_COUNT,
    .state_size = sizeof(struct wander),
    .tick = wander_tick,
    .debug_names = (const char *const[]){"steps", NULL},
    .debug = wander_debug,
};

/* duck: a volume for which two cuts do not add up. The deeper one wins. */

static float db_from_n(float n)
{
    return 20 * log10f(n);
}

static float n_from_db(float db)
{
    return powf(10, db / 20);
}

static const struct foleyd_kind duck = {
    .name = "duck",
    .unit = "dB",
    .min = -60,
    .max = 0,
    .neutral = 1,
    .to_units = db_from_n,
    .from_units = n_from_db,
    .mix = fminf,
};

const struct foleyd_plugin foleyd_plugin = {
    .version = FOLEYD_PLUGIN_VERSION,
    .generators = &wander,
    .generator_count = 1,
    .kinds = &duck,
    .kind_count = 1,
};

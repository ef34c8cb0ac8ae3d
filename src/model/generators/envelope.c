/* An attack-decay envelope. */
#include <math.h>

#include "base/macros.h"
#include "model/generators/generators.h"

enum { ATTACK, DECAY, ATTACK_CURVE, DECAY_CURVE, LOOP };

static const struct foleyd_setting settings[] = {
    [ATTACK] = {"attack", FOLEYD_UNIT_SECONDS, 0, 3600, 0.1f, NULL},
    [DECAY] = {"decay", FOLEYD_UNIT_SECONDS, 0, 3600, 0.1f, NULL},
    [ATTACK_CURVE] = {"attack_curve", FOLEYD_UNIT_NONE, 0.01f, 100, 1, NULL},
    [DECAY_CURVE] = {"decay_curve", FOLEYD_UNIT_NONE, 0.01f, 100, 1, NULL},
    [LOOP] = {"loop", FOLEYD_UNIT_FLAG, 0, 1, 0, NULL},
};

/* It keeps its place, not its age, so new times carry on from the level that it has reached. */
struct envelope {
    double position; /* 0...1 is the attack, and 1...2 the decay */
};

static double advance(double position, const struct foleyd_tick *tick)
{
    double attack = tick->settings[ATTACK], decay = tick->settings[DECAY], length = attack + decay;
    double age = position < 1 ? position * attack : attack + (position - 1) * decay;
    age += tick->seconds;
    if (tick->settings[LOOP] != 0 && length > 0)
        age = fmod(age, length);
    return age < attack ? age / attack : age < length ? 1 + (age - attack) / decay : 2;
}

static float run(void *state, const struct foleyd_tick *tick)
{
    struct envelope *envelope = state;
    double position = envelope->position = advance(envelope->position, tick);
    return (float)(position < 1 ? pow(position, tick->settings[ATTACK_CURVE])
                                : pow(2 - position, tick->settings[DECAY_CURVE]));
}

static void debug(const void *state, float *values)
{
    const struct envelope *envelope = state;
    values[0] = (float)fmin(envelope->position, 1);
    values[1] = (float)fmax(envelope->position - 1, 0);
}

const struct foleyd_generator envelope_generator = {
    .name = "envelope",
    .settings = settings,
    .setting_count = COUNT_OF(settings),
    .state_size = sizeof(struct envelope),
    .tick = run,
    .debug_names = (const char *const[]){"risen", "fallen", NULL},
    .debug = debug,
};

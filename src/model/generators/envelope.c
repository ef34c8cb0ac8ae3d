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

const char *const envelope_setting_help[FOLEYD_MAX_SETTINGS] = {
    [ATTACK] = "The time to rise.",
    [DECAY] = "The time to fall.",
    [ATTACK_CURVE] = "The power to which the rise is raised.",
    [DECAY_CURVE] = "The power to which the fall is raised.",
    [LOOP] = "It starts again when it has fallen.",
};

/* The envelope keeps its phase, not its age, so new times carry on from the level reached. */
struct envelope {
    double progress; /* The attack runs from 0 to 1, and the decay from 1 to 2. */
};

static double advance(double progress, const struct foleyd_tick *tick)
{
    double attack = tick->settings[ATTACK], decay = tick->settings[DECAY], length = attack + decay;
    double age = progress < 1 ? progress * attack : attack + (progress - 1) * decay;
    age += tick->seconds;
    if (tick->settings[LOOP] != 0 && length > 0)
        age = fmod(age, length);
    return age < attack ? age / attack : age < length ? 1 + (age - attack) / decay : 2;
}

static float run(void *state, const struct foleyd_tick *tick)
{
    struct envelope *envelope = state;
    double progress = envelope->progress = advance(envelope->progress, tick);
    return (float)(progress < 1 ? pow(progress, tick->settings[ATTACK_CURVE])
                                : pow(2 - progress, tick->settings[DECAY_CURVE]));
}

static void debug(const void *state, float *values)
{
    const struct envelope *envelope = state;
    values[0] = (float)fmin(envelope->progress, 1);
    values[1] = (float)fmax(envelope->progress - 1, 0);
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

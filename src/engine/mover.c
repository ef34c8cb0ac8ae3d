#include "engine/mover.h"

#include "base/units.h"

#define EASE_TIME_CONSTANTS 2.995732274 /* in which 95% of a gap closes */
#define EASE_ARRIVAL 1e-4               /* of the range: near enough to stop */

static float side_ahead(const struct mover *mover, struct up_down up_down)
{
    return mover->target > mover->value ? up_down.up : up_down.down;
}

/* The seconds that the rest of the way takes. */
static double time_to_arrive(const struct mover *mover, const struct variable_def *def)
{
    double gap = fabs(mover->target - mover->value);
    float seek = side_ahead(mover, def->seek), ease = side_ahead(mover, def->ease);
    if (mover->motion == MOTION_GLIDE)
        return mover->glide_left;
    if (seek > 0)
        return gap / seek;
    double near_enough = EASE_ARRIVAL * (def->max - def->min);
    return gap > near_enough ? ease / EASE_TIME_CONSTANTS * log(gap / near_enough) : 0;
}

static void approach(struct mover *mover, const struct variable_def *def, double seconds,
                     double whole_way)
{
    float ease = mover->motion == MOTION_SEEK ? side_ahead(mover, def->ease) : 0;
    double share = ease > 0 ? -expm1(-EASE_TIME_CONSTANTS * seconds / ease) : seconds / whole_way;
    mover->value += (mover->target - mover->value) * share;
    mover->glide_left -= seconds;
}

void mover_advance(struct mover *mover, const struct variable_def *def, double seconds)
{
    if (mover->motion != MOTION_DRIFT) {
        double whole_way = time_to_arrive(mover, def);
        if (seconds < whole_way) {
            approach(mover, def, seconds, whole_way);
            return;
        }
        mover->value = mover->target;
        mover->motion = MOTION_DRIFT;
        seconds -= whole_way;
    }
    if (def->velocity != 0)
        mover->value = clamp(mover->value + def->velocity * seconds, def->min, def->max);
}

void mover_seek(struct mover *mover, const struct variable_def *def, float target, bool at_once)
{
    mover->target = target;
    mover->motion = MOTION_SEEK;
    if (at_once)
        mover->value = target;
    mover_advance(mover, def, 0);
}

/* Whether the heard value can be anywhere but at what was set. */
static bool wanders(const struct variable_def *def)
{
    return def->seek.up > 0 || def->seek.down > 0 || def->ease.up > 0 || def->ease.down > 0 ||
           def->velocity != 0;
}

void mover_obey(struct mover *mover, const struct variable_def *def, const struct setting *setting,
                double now, uint32_t rate, bool at_once)
{
    if (mover->stamp == setting->stamp)
        return;
    mover->stamp = setting->stamp;
    if (!glide_is_moving(&setting->glide, now)) {
        mover_seek(mover, def, setting->glide.to, at_once || setting->timed);
        return;
    }
    if (at_once || !wanders(def))
        mover->value = glide_at(&setting->glide, now);
    mover->target = setting->glide.to;
    mover->motion = MOTION_GLIDE;
    mover->glide_left = (setting->glide.end - now) / rate;
}

bool mover_is_moving(const struct mover *mover, const struct variable_def *def)
{
    return mover->motion != MOTION_DRIFT || (def->velocity > 0 && mover->value < def->max) ||
           (def->velocity < 0 && mover->value > def->min);
}

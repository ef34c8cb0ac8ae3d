#include "engine/variables/slew.h"

/* An ease closes 95% of its gap in this many time constants. */
#define EASE_TIME_CONSTANTS 2.995732274
/* An ease stops within this share of the parameter's range. */
#define EASE_ARRIVAL 1e-4

static float in_direction_of_travel(const struct slew *slew, struct up_down up_down)
{
    return slew->target > slew->value ? up_down.up : up_down.down;
}

static double seconds_to_arrive(const struct slew *slew, const struct variable_def *def)
{
    double gap = fabs(slew->target - slew->value);
    float seek = in_direction_of_travel(slew, def->seek),
          ease = in_direction_of_travel(slew, def->ease);
    if (slew->phase == SLEW_GLIDE)
        return slew->glide_seconds_left;
    if (seek > 0)
        return gap / seek;
    double near_enough = EASE_ARRIVAL * (def->max - def->min);
    return gap > near_enough ? ease / EASE_TIME_CONSTANTS * log(gap / near_enough) : 0;
}

static void approach(struct slew *slew, const struct variable_def *def, double seconds,
                     double whole_way)
{
    float ease = slew->phase == SLEW_SEEK ? in_direction_of_travel(slew, def->ease) : 0;
    double share = ease > 0 ? -expm1(-EASE_TIME_CONSTANTS * seconds / ease) : seconds / whole_way;
    slew->value += (slew->target - slew->value) * share;
    slew->glide_seconds_left -= seconds;
}

void slew_advance(struct slew *slew, const struct variable_def *def, double seconds)
{
    if (slew->phase != SLEW_DRIFT) {
        double whole_way = seconds_to_arrive(slew, def);
        if (seconds < whole_way) {
            approach(slew, def, seconds, whole_way);
            return;
        }
        slew->value = slew->target;
        slew->phase = SLEW_DRIFT;
        seconds -= whole_way;
    }
    if (def->velocity != 0)
        slew->value = clamp(slew->value + def->velocity * seconds, def->min, def->max);
}

void slew_seek(struct slew *slew, const struct variable_def *def, float target, bool at_once)
{
    slew->target = target;
    slew->phase = SLEW_SEEK;
    if (at_once)
        slew->value = target;
    slew_advance(slew, def, 0);
}

static bool can_differ_from_assignment(const struct variable_def *def)
{
    return def->seek.up > 0 || def->seek.down > 0 || def->ease.up > 0 || def->ease.down > 0 ||
           def->velocity != 0;
}

void slew_follow(struct slew *slew, const struct variable_def *def,
                 const struct assignment *assignment, double now, uint32_t rate, bool at_once)
{
    if (slew->stamp == assignment->stamp)
        return;
    slew->stamp = assignment->stamp;
    if (!glide_is_moving(&assignment->glide, now)) {
        slew_seek(slew, def, assignment->glide.to, at_once || assignment->has_time);
        return;
    }
    if (at_once || !can_differ_from_assignment(def))
        slew->value = glide_at(&assignment->glide, now);
    slew->target = assignment->glide.to;
    slew->phase = SLEW_GLIDE;
    slew->glide_seconds_left = (assignment->glide.end - now) / rate;
}

bool slew_is_moving(const struct slew *slew, const struct variable_def *def)
{
    return slew->phase != SLEW_DRIFT || (def->velocity > 0 && slew->value < def->max) ||
           (def->velocity < 0 && slew->value > def->min);
}

#include "control/dispatch/scale.h"

#include <string.h>

#include "base/units.h"

/* A range of Hz that starts at 0 is taken to span this ratio. */
#define FOUR_DECADES 1e4f

const char *const taper_prefixes[TAPER_COUNT] = {"", "/norm", "/fader"};

static bool take_prefix(const char *address, const char *prefix, uint32_t *at)
{
    if (address[*at] != '/' || address[*at + 1] != prefix[1])
        return false;
    size_t length = strlen(prefix);
    bool found = strncmp(address + *at, prefix, length) == 0 && address[*at + length] == '/';
    *at += found ? length : 0;
    return found;
}

struct prefixes prefixes_of(const char *address)
{
    struct prefixes prefixes = {TAPER_NONE, false, 0};
    for (enum taper taper = TAPER_NORM; taper < TAPER_COUNT && prefixes.length == 0; taper++) {
        if (take_prefix(address, taper_prefixes[taper], &prefixes.length))
            prefixes.taper = taper;
    }
    prefixes.now = take_prefix(address, "/now", &prefixes.length);
    return prefixes;
}

static bool is_squared(const struct scale *scale, enum taper taper)
{
    return taper == TAPER_FADER &&
           (scale->type == SCALE_AMPLITUDE ||
            (scale->type == SCALE_OF_KIND && scale->kind->type == KIND_VOLUME));
}

struct scale scale_of_setting(const struct foleyd_setting *setting)
{
    bool logarithmic = setting->unit == FOLEYD_UNIT_HZ && setting->min >= 0;
    float least = logarithmic && setting->min == 0 ? setting->max / FOUR_DECADES : setting->min;
    enum scale_type type = setting->unit == FOLEYD_UNIT_FLAG    ? SCALE_NONE
                           : setting->unit == FOLEYD_UNIT_LEVEL ? SCALE_AMPLITUDE
                           : logarithmic                        ? SCALE_LOGARITHMIC
                                                                : SCALE_LINEAR;
    return (struct scale){type, least, setting->max, NULL};
}

double scale_to_units(const struct scale *scale, enum taper taper, double x)
{
    x = clamp(x, 0, 1);
    x *= is_squared(scale, taper) ? x : 1;
    if (scale->type == SCALE_OF_KIND)
        return kind_to_units(scale->kind, (float)x);
    if (scale->type == SCALE_AMPLITUDE)
        return db_from_gain((float)x);
    if (scale->type == SCALE_LOGARITHMIC)
        return scale->min * pow((double)scale->max / scale->min, x);
    return scale->min + x * ((double)scale->max - scale->min);
}

double scale_from_units(const struct scale *scale, enum taper taper, double units)
{
    double x = 0;
    if (scale->type == SCALE_OF_KIND)
        x = kind_from_units(scale->kind, (float)units);
    else if (scale->type == SCALE_AMPLITUDE)
        x = gain_from_db((float)units);
    else if (scale->type == SCALE_LOGARITHMIC && scale->max > scale->min)
        x = log(units / scale->min) / log((double)scale->max / scale->min);
    else if (scale->max > scale->min)
        x = (units - scale->min) / ((double)scale->max - scale->min);
    x = clamp(x, 0, 1);
    return is_squared(scale, taper) ? sqrt(x) : x;
}

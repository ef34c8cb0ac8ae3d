#include "control/addresses/scale.h"

#include "base/units.h"

struct scale scale_of_setting(const struct foleyd_setting *setting)
{
    bool logarithmic = setting->unit == FOLEYD_UNIT_HZ && setting->min > 0;
    enum scale_type type = setting->unit == FOLEYD_UNIT_FLAG    ? SCALE_NONE
                           : setting->unit == FOLEYD_UNIT_LEVEL ? SCALE_AMPLITUDE
                           : logarithmic                        ? SCALE_LOGARITHMIC
                                                                : SCALE_STRAIGHT;
    return (struct scale){type, setting->min, setting->max, NULL};
}

double scale_to_units(const struct scale *scale, double x)
{
    x = fmin(fmax(x, 0), 1);
    if (scale->type == SCALE_OF_KIND)
        return kind_to_units(scale->kind, (float)x);
    if (scale->type == SCALE_AMPLITUDE)
        return db_from_gain((float)x);
    if (scale->type == SCALE_LOGARITHMIC)
        return scale->min * pow((double)scale->max / scale->min, x);
    return scale->min + x * ((double)scale->max - scale->min);
}

double scale_from_units(const struct scale *scale, double units)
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
    return fmin(fmax(x, 0), 1);
}

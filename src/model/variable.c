#include "model/variable.h"

#include "base/names.h"
#include "base/units.h"

float variable_fit(const struct variable_def *def, float value)
{
    if (def->type == VARIABLE_DISCRETE || def->type == VARIABLE_LABELED)
        value = roundf(value) + 0.0f; /* Adding zero turns -0 into 0. */
    return clampf(value, def->min, def->max);
}

uint32_t variable_label_index(const struct variable_def *def, uint32_t label)
{
    for (uint32_t i = 0; i < def->label_count; i++) {
        if (def->labels[i] == label)
            return i;
    }
    return NO_ID;
}

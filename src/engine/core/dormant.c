#include "engine/core/dormant.h"

#include <math.h>

#include "base/macros.h"

enum { MAX_DORMANT = CAPACITY_OF(65536) };

void dormant_init(struct dormant_values *dormant, struct arena *arena)
{
    pool_init(&dormant->pool, arena, MAX_DORMANT, sizeof(struct dormant_value));
    list_init(&dormant->all);
}

static void drop(struct dormant_values *dormant, struct dormant_value *value)
{
    list_remove(&value->link);
    pool_give(&dormant->pool, value);
}

void dormant_clear(struct dormant_values *dormant)
{
    LIST_EACH(struct dormant_value, value, &dormant->all, link)
        drop(dormant, value);
}

static bool are_equal(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

void dormant_add(struct dormant_values *dormant, struct dormant_name name, uint32_t field,
                 double authored, double live)
{
    struct dormant_value *value = pool_take(&dormant->pool);
    if (!value)
        return;
    *value = (struct dormant_value){.name = name, field, authored, live, false};
    list_append(&dormant->all, &value->link);
}

void dormant_save(struct dormant_values *dormant, struct dormant_name name, uint32_t field,
                  double authored, double live)
{
    if (!are_equal(authored, live))
        dormant_add(dormant, name, field, authored, live);
}

bool dormant_applies(const struct dormant_value *value, uint64_t signature, double authored)
{
    return value->has_been_missing && value->name.signature == signature &&
           are_equal(value->authored, authored);
}

void dormant_resolve(struct dormant_values *dormant, struct dormant_value *value, bool name_exists)
{
    if (name_exists)
        drop(dormant, value);
    else
        value->has_been_missing = true;
}

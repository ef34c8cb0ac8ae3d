#include "load/project/settings.h"

#include <errno.h>
#include <stdlib.h>

#include "base/text.h"
#include "load/schema/schema.h"

#define UNREAL_UNITS_PER_METER 100

/* A seed is not read as a double, which would lose the low bits of a long one. */
static bool read_seed(struct loader *loader, const struct value *value, uint64_t *seed)
{
    static const char wanted[] = "a whole number from 0 to 18446744073709551615";
    const char *text = value_text(loader->yaml, value, wanted);
    if (!text)
        return false;
    errno = 0;
    *seed = strtoull(text, NULL, 10);
    bool good = errno == 0 && text[strspn(text, DIGITS)] == '\0';
    if (!good)
        value_refuse(loader->yaml, value, wanted);
    return good;
}

/* The engine makes its pools once, so a reload cannot resize them. */
static void keep_voice_limits(struct loader *loader, const struct value *map)
{
    struct settings *settings = &loader->model->settings;
    const struct settings *running = &loader->options->previous->settings;
    if (settings->real_voices == running->real_voices &&
        settings->virtual_voices == running->virtual_voices)
        return;
    const struct entry *voices = value_entry(map, "voices");
    warning(
        loader->yaml, voices ? voices->key->location : map->location,
        "a change to the number of voices needs a restart; there are still %u real and %u virtual",
        running->real_voices, running->virtual_voices);
    settings->real_voices = running->real_voices;
    settings->virtual_voices = running->virtual_voices;
}

void settings_read(struct loader *loader, const struct value *map)
{
    struct settings *settings = &loader->model->settings;
    schema_read(loader->yaml, map, settings_fields, settings);
    if (settings->axes == AXES_UNREAL && !value_get(map, "units_per_meter"))
        settings->units_per_meter = UNREAL_UNITS_PER_METER;
    loader->yaml->units_per_meter = settings->units_per_meter;
    settings->seeded = read_seed(loader, value_get(map, "seed"), &settings->seed);
    if (loader->options->previous)
        keep_voice_limits(loader, map);
}

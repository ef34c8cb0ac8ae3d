#include "load/sections.h"

void sections_read(struct loader *loader, const struct value *settings,
                   const struct value *acoustics_settings)
{
    catalog_publish(loader);
    settings_read(loader, settings);
    variables_read(loader);
    modulation_read(loader);
    buses_read(loader);
    attenuations_read(loader);
    sounds_read(loader);
    classes_read(loader);
    events_read(loader);
    acoustics_read(loader, acoustics_settings);
}
